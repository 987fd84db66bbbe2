<?php

declare(strict_types=1);

namespace DevMcp\Check\Legacy;

use DevMcp\Context\Installation;
use DevMcp\Reader\Code\Places;
use DevMcp\Reader\Source\File;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * What one run of the checks covers: the project's own packages and sites, or the paths given.
 *
 * @internal
 */
#[Exclude]
final class Scope
{
    private const SKIPPED = ['node_modules', 'vendor', 'Tests', 'tests', 'Documentation', 'Build', 'var', 'public', 'target'];
    public const LARGEST_FILE = 2 << 20;

    /** @var list<string> files that are too large to read */
    public array $tooLarge = [];

    /** @var array<string, File> by path */
    private array $files = [];

    /** @var list<string> */
    private readonly array $roots;

    /** @param list<string> $paths absolute */
    public function __construct(private readonly Installation $installation, private readonly array $paths)
    {
        $this->roots = $paths ?: array_values(array_filter([...$installation->ownCode, realpath($installation->project->config . '/sites')]));
        foreach ($this->roots as $root) {
            foreach (is_dir($root) ? self::below($root) : [$root] as $path) {
                $kind = File::kindOf($path);
                if ($kind !== null && filesize($path) > self::LARGEST_FILE) {
                    $this->tooLarge[] = $installation->relative($path);
                } else {
                    $this->files[$path] = new File($path, $installation->project->relative($path), $kind ?? 'other');
                }
            }
        }
    }

    /** @return array<string, File> by path; with no kind given, all that hold source */
    public function files(string ...$kinds): array
    {
        return array_filter($this->files, static fn(File $file): bool => $kinds === [] ? $file->kind !== 'other' : in_array($file->kind, $kinds, true));
    }

    /** Also one that is not covered. */
    public function file(string $path): File
    {
        $path = $this->installation->absolute($path);
        $path = realpath($path) ?: $path;

        return $this->files[$path] ?? new File($path, $this->installation->project->relative($path), File::kindOf($path) ?? 'other');
    }

    public function isWholeProject(): bool
    {
        return $this->paths === [];
    }

    /** @param string|null $place a file or record, with or without a line */
    public function covers(?string $place): bool
    {
        if ($place === null || preg_match('/^\w+:\d/', $place) === 1) {
            return $this->isWholeProject();
        }
        $path = $this->installation->absolute(Places::fileOf($place));
        $path = realpath($path) ?: $path;
        if ($this->isWholeProject()) {
            return !str_starts_with($place, 'PHP: ') && file_exists($path) && !$this->installation->isThirdParty($path);
        }

        return array_filter($this->roots, static fn(string $root): bool => str_starts_with("$path/", "$root/")) !== [];
    }

    /** @return iterable<string> */
    private static function below(string $folder, int $depth = 0): iterable
    {
        foreach (preg_grep('/^\./', @scandir($folder) ?: [], PREG_GREP_INVERT) ?: [] as $name) {
            $isSkipped = $name === 'node_modules' || ($depth === 0 && basename($folder) !== 'sites' && in_array($name, self::SKIPPED, true)) || ($name === 'Tests' && is_file("$folder/composer.json"));
            if (is_file("$folder/$name")) {
                yield "$folder/$name";
            } elseif (!$isSkipped && $depth < 20) {
                yield from self::below("$folder/$name", $depth + 1);
            }
        }
    }
}
