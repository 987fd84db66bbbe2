<?php

declare(strict_types=1);

namespace DevMcp\Check\Package;

use DevMcp\Context\PackageCopy;

/**
 * Finds what has been edited in the source of a package since Composer copied it.
 *
 * @internal
 */
final readonly class CopyComparison
{
    private const NEVER_RUN = ['vendor', 'node_modules'];

    private function __construct(private int $copiedAt) {}

    /** @return list<string> the files and folders that differ, each in the source unless it is gone from there */
    public static function of(PackageCopy $copy): array
    {
        $comparison = new self((int) @filectime("$copy->folder/composer.json"));

        return iterator_to_array($comparison->differences($copy->source, $copy->folder), false);
    }

    /** @return \Traversable<string> */
    private function differences(string $source, string $copy): \Traversable
    {
        $names = array_unique([...@scandir($source) ?: [], ...@scandir($copy) ?: []]);
        foreach ($names as $name) {
            if (str_starts_with($name, '.') || in_array($name, self::NEVER_RUN, true) || is_link("$source/$name")) {
                continue;
            }
            if (is_dir("$source/$name") && is_dir("$copy/$name")) {
                yield from $this->differences("$source/$name", "$copy/$name");
            } elseif ($this->differs("$source/$name", "$copy/$name")) {
                yield file_exists("$source/$name") ? "$source/$name" : "$copy/$name";
            }
        }
    }

    /** A file on one side only counts if it came or went later, since Composer leaves out what is not exported. */
    private function differs(string $source, string $copy): bool
    {
        if (!file_exists($source)) {
            return filemtime(dirname($source)) > $this->copiedAt;
        }
        if (!file_exists($copy)) {
            return filemtime($source) > $this->copiedAt;
        }
        if (filesize($source) !== filesize($copy)) {
            return true;
        }

        return filectime($source) >= $this->copiedAt && @hash_file('xxh3', $source) !== @hash_file('xxh3', $copy);
    }
}
