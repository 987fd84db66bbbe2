<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Extension\Extension;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\ComposerPackages;
use DevMcp\Runtime\Failure;

/**
 * Gathers the facts on an extension. A source that cannot be asked does not stop the others.
 *
 * @internal
 */
final readonly class ExtensionReport
{
    public function __construct(
        private Extensions $extensions,
        private Releases $releases,
        private Ter $ter,
        private Installation $installation,
    ) {}

    /** @throws Miss if no source knows it */
    public function of(?string $key, ?string $composerName): ExtensionFacts
    {
        $active = $this->activeExtension($key, $composerName);
        $facts = new ExtensionFacts($key ?? $active?->key, $composerName ?? $active?->composerName);
        $facts->installed = $this->installed($active, $facts->composerName);
        if ($active === null || !$active->isFramework) {
            $this->askTer($facts);
        }
        $facts->composerName ??= $facts->ter?->composerName;
        $this->askRepositories($facts);
        if ($facts->key === null) {
            $facts->key = $facts->published?->newest()->extensionKey;
            $this->askTer($facts);
        }
        if ($facts->isEmpty()) {
            throw $this->nothingKnown($facts);
        }

        return $facts;
    }

    private function activeExtension(?string $key, ?string $composerName): ?Extension
    {
        $extensions = $this->extensions->all();
        if ($key !== null) {
            return $extensions[$key] ?? null;
        }
        foreach ($extensions as $extension) {
            if ($extension->composerName === $composerName) {
                return $extension;
            }
        }

        return null;
    }

    private function installed(?Extension $active, ?string $composerName): ?InstalledPackage
    {
        $package = ComposerPackages::of($this->installation->project)[$composerName ?? ''] ?? null;
        $folder = $active->folder ?? $package?->folder;
        if ($folder === null) {
            return null;
        }

        return new InstalledPackage(
            version: $package->version ?? $active?->version,
            folder: $this->installation->relative($folder),
            isOwn: $this->installation->isOwn($folder),
            coreConstraint: $active?->coreConstraint,
        );
    }

    private function askTer(ExtensionFacts $facts): void
    {
        if ($facts->key === null) {
            return;
        }
        try {
            $facts->ter = $this->ter->entryOf($facts->key);
        } catch (Failure $failure) {
            $facts->noteFailure($failure);
        }
    }

    private function askRepositories(ExtensionFacts $facts): void
    {
        if ($facts->composerName === null) {
            return;
        }
        try {
            $facts->published = $this->releases->of($facts->composerName);
        } catch (Failure $failure) {
            $facts->noteFailure($failure);
        }
    }

    private function nothingKnown(ExtensionFacts $facts): Miss|Failure
    {
        if ($facts->failures !== []) {
            return new Failure('It is not installed. ' . implode(' ', $facts->failures));
        }
        $message = 'This extension is not installed, and is unknown to the TER or the repositories.';
        if ($facts->key !== null) {
            return new Miss($message, $facts->key, $this->extensions->keys());
        }
        $names = array_filter(array_column($this->extensions->all(), 'composerName'));

        return new Miss($message, (string) $facts->composerName, $names);
    }
}
