<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Walk;

/**
 * The variables that a ViewHelper may set.
 *
 * @internal
 */
final readonly class Effect
{
    /**
     * @param list<string> $names those that its code spells out
     * @param list<string> $namingArguments arguments whose value is the name of one
     * @param bool $isOpen whether it may set others
     */
    public function __construct(public array $names, public array $namingArguments, public bool $isOpen) {}
}
