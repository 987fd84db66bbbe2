<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\ComposerPackages;
use DevMcp\Reader\Extension\Constraint;
use DevMcp\Runtime\Failure;
use TYPO3\CMS\Core\Package\PackageInterface;

/**
 * What the installation, the TER and Composer's repositories each know of an extension.
 *
 * @internal
 */
final readonly class ExtensionReport
{
    private const RELEASES_SHOWN = 5;

    public function __construct(
        private Extensions $extensions,
        private Releases $releases,
        private Http $http,
        private Installation $installation,
    ) {}

    /**
     * @return array<string, mixed>
     */
    public function of(?string $key, ?string $name): array
    {
        $names = array_map(static fn(PackageInterface $package): ?string => $package->getValueFromComposerManifest('name'), $this->extensions->active());
        $key ??= array_search($name, $names, true) ?: null;
        $package = $this->extensions->active()[$key ?? ''] ?? null;
        $name ??= str_contains($names[$key] ?? '', '/') ? $names[$key] : null;
        $installed = $this->installed($package, $name);

        $failures = [];
        $ask = static function (\Closure $question) use (&$failures): ?array {
            try {
                return $question();
            } catch (Failure $failure) {
                $failures[] = $failure->getMessage();
                return null;
            }
        };
        $askTer = fn(?string $key): ?array => $key === null || $package?->getPackageMetaData()->isFrameworkType() ? null : $ask(fn(): ?array => $this->ter($key));
        $ter = $askTer($key);
        $name ??= $ter['composerName'] ?? null;
        $found = $name === null ? null : $ask(fn(): ?array => $this->releases->of($name));
        if ($key === null) {
            $ter = $askTer($key = $found['releases'][0]['extra']['typo3/cms']['extension-key'] ?? null);
        }
        if ($installed === [] && $ter === null && $found === null) {
            throw $failures === []
                ? new Miss('This extension is not installed, and is unknown to the TER or the repositories.', $key ?? (string) $name, $key === null ? array_filter($names) : array_keys($names))
                : new Failure('It is not installed. ' . implode(' ', $failures));
        }
        $isAnother = $name !== null && ($ter['composerName'] ?? $name) !== $name;
        return Lean::of([
            'key' => $key,
            'composerName' => $name,
            'installed' => $installed ?: false,
            'ter' => $ter === null ? null : Lean::of([...$ter, 'composerName' => null, 'note' => $isAnother ? "In the TER this key belongs to another package, $ter[composerName]." : null]),
            'repository' => $found['repository'] ?? null,
            'releases' => $this->newest($found['releases'] ?? []),
            'abandoned' => ($found['releases'][0]['abandoned'] ?? null) ?: null,
            'couldNotAsk' => $failures,
        ]);
    }

    /**
     * @return array<string, mixed>
     */
    private function installed(?PackageInterface $package, ?string $name): array
    {
        $composer = ComposerPackages::of($this->installation->project)[$name ?? ''] ?? null;
        $folder = $package?->getPackagePath() ?? $composer['path'] ?? null;
        return $folder === null ? [] : Lean::of([
            'version' => $composer['version'] ?? $package?->getPackageMetaData()->getVersion(),
            'folder' => $this->installation->relative($folder),
            'own' => $this->installation->isOwn($folder) ?: null,
            'typo3' => ((array) $package?->getValueFromComposerManifest('require'))['typo3/cms-core'] ?? null,
        ]);
    }

    /**
     * @return array<string, mixed>|null
     */
    private function ter(string $key): ?array
    {
        $reply = $this->http->json($url = 'https://extensions.typo3.org/api/v1/extension/' . rawurlencode($key));
        if ($reply === null) {
            return null;
        }
        $extension = is_array($reply[0] ?? null) ? $reply[0] : throw Http::unexpected($url, 'its reply holds no extension');
        $current = $extension['current_version'] ?? [];
        $majors = array_map(intval(...), (array) ($current['typo3_versions'] ?? []));
        $name = (string) ($extension['meta']['composer_name'] ?? '');
        return [
            'composerName' => preg_match(ComposerPackages::NAME, $name) === 1 ? $name : null,
            'version' => $current['number'] ?? null,
            'state' => $current['state'] ?? null,
            'typo3' => $majors,
            'fits' => $majors === [] ? null : in_array(InstalledVersion::major(), $majors, true),
            'date' => is_numeric($current['upload_date'] ?? null) ? gmdate('Y-m-d', (int) $current['upload_date']) : null,
        ];
    }

    /**
     * The newest releases, and the newest that fits if it is not among them.
     *
     * @param list<array<string, mixed>> $releases
     */
    private function newest(array $releases): Table
    {
        $rows = array_map(function (array $release): array {
            $constraint = $release['require']['typo3/cms-core'] ?? null;
            $fits = is_string($constraint) ? Constraint::allows($constraint, InstalledVersion::full()) : null;
            return ['version' => $release['version'], 'date' => substr($release['time'] ?? '', 0, 10), 'typo3' => $constraint, 'fits' => $fits, 'php' => $release['require']['php'] ?? null];
        }, $releases);
        return Table::of(array_slice($rows, 0, self::RELEASES_SHOWN) + array_slice(array_filter($rows, static fn(array $row): bool => $row['fits'] === true), 0, 1, true));
    }
}
