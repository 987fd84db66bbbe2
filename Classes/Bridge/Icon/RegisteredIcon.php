<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Icon;

/**
 * An entry of TYPO3's icon registry.
 *
 * @internal
 */
final readonly class RegisteredIcon
{
    /**
     * @param string|null $source its file, or the sprite that holds it
     * @param string|null $replacement what to use in place of a deprecated one
     * @param string|null $missingOption what its provider needs and does not get, so that drawing it throws
     */
    public function __construct(
        public string $identifier,
        public ?string $source,
        public ?string $aliasOf,
        public bool $isDeprecated,
        public ?string $replacement,
        public ?string $missingOption,
    ) {}
}
