<?php

declare(strict_types=1);

namespace DevMcp\Check;

use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Context\LocationKind;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Source\Sources;

/**
 * What one run covers: the project's own packages, sites and records, or only the paths that were given.
 *
 * @internal
 */
final class Scope
{
    public const LARGEST_FILE = 2 << 20;
    private const DEEPEST_FOLDER = 20;
    private const SKIPPED_AT_TOP = ['vendor', 'Tests', 'tests', 'Documentation', 'Build', 'var', 'public', 'target'];

    /** @var list<string> the sources that are too large to read */
    public array $tooLarge = [];

    /** @var array<string, Source> by path */
    private array $files = [];

    /** @var array<string, bool> by a location's file */
    private array $verdicts = [];

    /** @param list<string> $paths absolute; none for the whole project */
    public function __construct(
        public readonly Installation $installation,
        private readonly Sources $sources,
        private readonly array $paths,
    ) {
        $sites = realpath($installation->project->config . '/sites');
        foreach ($paths ?: array_filter([...$installation->ownCode, $sites]) as $root) {
            foreach (is_dir($root) ? self::filesBelow($root) : [$root] as $path) {
                $this->add($path);
            }
        }
    }

    /** @return array<string, Source> by path; with no language given, those of every language */
    public function sources(Language ...$languages): array
    {
        $languages = $languages ?: Language::cases();

        return array_filter($this->files, static fn(Source $file): bool => in_array($file->language, $languages, true));
    }

    /** @return array<string, Source> by path, also those that no parser reads */
    public function allFiles(): array
    {
        return $this->files;
    }

    /** Also one that is not covered. */
    public function file(string $path): Source
    {
        return $this->sources->file($path);
    }

    public function isWholeProject(): bool
    {
        return $this->paths === [];
    }

    /** @param Location|null $location null stands for the project as a whole */
    public function covers(?Location $location): bool
    {
        return match ($location?->kind) {
            null, LocationKind::Record => $this->isWholeProject(),
            LocationKind::Description => false,
            LocationKind::File => $this->coversFile($location->name),
        };
    }

    /** @param string $file absolute, or from the project's root */
    public function coversFile(string $file): bool
    {
        return $this->verdicts[$file] ??= $this->contains($this->installation->absolute($file));
    }

    private function contains(string $path): bool
    {
        $path = realpath($path) ?: $path;
        if ($this->isWholeProject()) {
            return file_exists($path) && !$this->installation->isThirdParty($path);
        }
        foreach ($this->paths as $root) {
            if (str_starts_with("$path/", "$root/")) {
                return true;
            }
        }

        return false;
    }

    private function add(string $path): void
    {
        $file = $this->sources->resolvedFile($path);
        if ($file->language !== null && filesize($path) > self::LARGEST_FILE) {
            $this->tooLarge[] = $file->location->name;
        } else {
            $this->files[$path] = $file;
        }
    }

    /** @return iterable<string> */
    private static function filesBelow(string $folder, int $depth = 0): iterable
    {
        foreach (@scandir($folder) ?: [] as $name) {
            if (str_starts_with($name, '.')) {
                continue;
            }
            if (is_file("$folder/$name")) {
                yield "$folder/$name";
            } elseif ($depth < self::DEEPEST_FOLDER && !self::isSkipped($folder, $name, $depth)) {
                yield from self::filesBelow("$folder/$name", $depth + 1);
            }
        }
    }

    private static function isSkipped(string $parent, string $name, int $depth): bool
    {
        // A site may have any name.
        $isAtTopOfPackage = $depth === 0 && basename($parent) !== 'sites';

        return $name === 'node_modules'
            || ($isAtTopOfPackage && in_array($name, self::SKIPPED_AT_TOP, true))
            || ($name === 'Tests' && is_file("$parent/composer.json"));
    }
}
