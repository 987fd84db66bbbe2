<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

/**
 * A branch or a value of TYPO3_CONF_VARS, with its secrets masked.
 *
 * @internal
 */
final readonly class ConfiguredValue
{
    /**
     * @param list<string> $keys its path as TYPO3 spells it
     * @param string|null $note set if an extension has nothing stored
     */
    public function __construct(public array $keys, public mixed $value, public ?string $note) {}

    public function isRoot(): bool
    {
        return $this->keys === [];
    }
}
