<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

/**
 * The TypoScript setup of one page.
 *
 * @internal
 */
final readonly class Setup
{
    public function __construct(public FrontendPage $page, public Compiled $compiled) {}
}
