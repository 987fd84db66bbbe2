<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

/**
 * An extension, or any other Composer package, as it lies in this project.
 *
 * @internal
 */
final readonly class InstalledPackage
{
    /** @param string $folder from the project's root */
    public function __construct(
        public ?string $version,
        public string $folder,
        public bool $isOwn,
        public ?string $coreConstraint,
    ) {}
}
