<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

/**
 * A base that a site has while a condition holds.
 *
 * @internal
 */
final readonly class BaseVariant
{
    public function __construct(public string $base, public string $condition) {}
}
