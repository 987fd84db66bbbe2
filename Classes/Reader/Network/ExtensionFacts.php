<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Runtime\Failure;

/**
 * What the installation, the TER and Composer's repositories each know of an extension. It is filled step by step,
 * since one source may give the name by which the next is asked.
 *
 * @internal
 */
final class ExtensionFacts
{
    public ?InstalledPackage $installed = null;
    public ?TerEntry $ter = null;
    public ?PublishedPackage $published = null;

    /** @var list<string> why a source gave no answer */
    public array $failures = [];

    public function __construct(public ?string $key, public ?string $composerName) {}

    public function isEmpty(): bool
    {
        return $this->installed === null && $this->ter === null && $this->published === null;
    }

    public function noteFailure(Failure $failure): void
    {
        $this->failures[] = $failure->getMessage();
    }

    /** The package that has this key in the TER, if that is not the one asked for. */
    public function otherPackageInTer(): ?string
    {
        $inTer = $this->ter?->composerName;

        return $inTer === $this->composerName ? null : $inTer;
    }
}
