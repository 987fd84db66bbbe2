<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Index;

/**
 * A PHP file or a template of a package.
 *
 * @internal
 */
final readonly class CodeFile
{
    private const SKIPPED_AT_TOP = [
        'vendor', 'Tests', 'tests', 'Documentation', 'Build', 'var', 'public', 'target', 'Migrations',
    ];
    private const SKIPPED = ['node_modules', 'Public', 'Language'];
    private const DEEPEST_FOLDER = 20;
    private const LARGEST = 2 << 20;

    /** @param string $file below the package's folder */
    public function __construct(public string $package, public string $folder, public string $file) {}

    /**
     * @param string $start a folder below the package's with a slash at its end, or nothing
     * @return iterable<self>
     */
    public static function below(string $package, string $folder, string $start = ''): iterable
    {
        foreach (@scandir("$folder/$start") ?: [] as $name) {
            if (str_ends_with($name, '.php') || str_ends_with($name, '.html')) {
                yield new self($package, $folder, $start . $name);
            } elseif (self::mayHoldCode($start, $name)) {
                yield from self::below($package, $folder, "$start$name/");
            }
        }
    }

    public function path(): string
    {
        return "$this->folder/$this->file";
    }

    public function isTemplate(): bool
    {
        return !str_ends_with($this->file, '.php');
    }

    /** Nothing for a file so large that a program must have written it. */
    public function text(): string
    {
        return @filesize($this->path()) > self::LARGEST ? '' : (string) @file_get_contents($this->path());
    }

    private static function mayHoldCode(string $parent, string $name): bool
    {
        if (str_contains($name, '.') || substr_count($parent, '/') >= self::DEEPEST_FOLDER) {
            return false;
        }
        if ($parent === '') {
            return !in_array($name, [...self::SKIPPED_AT_TOP, ...self::SKIPPED], true);
        }

        return str_starts_with($parent, 'Classes/') || !in_array($name, self::SKIPPED, true);
    }
}
