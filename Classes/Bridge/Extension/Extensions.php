<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Extension;

use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use TYPO3\CMS\Core\Package\PackageInterface;
use TYPO3\CMS\Core\Package\PackageManager;

/**
 * The active extensions, and which of them a file belongs to.
 *
 * @internal
 */
final class Extensions
{
    /** @var array<string, string>|null real paths by key, longest first */
    private ?array $folders = null;

    public function __construct(private readonly PackageManager $packages, private readonly Installation $installation) {}

    /**
     * @return array<string, PackageInterface> in loading order
     */
    public function active(): array
    {
        return $this->packages->getActivePackages();
    }

    /**
     * @param string $pattern a glob below each extension
     * @return list<string> in the order in which core reads such files
     */
    public function files(string $pattern): array
    {
        $files = [];
        foreach ($this->active() as $package) {
            array_push($files, ...array_filter(Files::glob($package->getPackagePath(), $pattern), is_file(...)));
        }
        return $files;
    }

    public function isOwn(PackageInterface $package): bool
    {
        return $this->installation->isOwn($package->getPackagePath());
    }

    /**
     * @param string $file absolute, or relative to the project
     */
    public function ownerOf(string $file): ?string
    {
        if ($this->folders === null) {
            $this->folders = array_map(static fn(PackageInterface $package): string => realpath($package->getPackagePath()) . '/', $this->active());
            uasort($this->folders, static fn(string $a, string $b): int => strlen($b) <=> strlen($a));
        }
        $file = $this->installation->absolute($file);
        $file = (realpath($file) ?: $file) . '/';
        foreach ($this->folders as $key => $folder) {
            if (str_starts_with($file, $folder)) {
                return $key;
            }
        }
        return null;
    }

    /** Whether a key that is not active is all but that of one that is. Otherwise it may be an optional extension. */
    public function isMisspelt(string $key): bool
    {
        return array_filter(array_keys($this->active()), static fn(string $active): bool => levenshtein(strtolower($key), $active) <= (strlen($key) > 5 ? 2 : 1)) !== [];
    }
}
