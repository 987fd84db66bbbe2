<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Extension;

/**
 * An active extension.
 *
 * @internal
 */
final readonly class Extension
{
    /**
     * @param string $folder as TYPO3 has it, with a slash at its end. It may lead through a link.
     * @param string|null $coreConstraint the versions of TYPO3 that its composer.json asks for
     * @param bool $isFramework whether it is one of TYPO3's system extensions
     */
    public function __construct(
        public string $key,
        public string $folder,
        public string $version,
        public ?string $composerName,
        public ?string $coreConstraint,
        public bool $isFramework,
    ) {}
}
