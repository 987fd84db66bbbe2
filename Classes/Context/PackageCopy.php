<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * A package of the project that Composer has copied from a path repository, instead of linking it.
 *
 * @internal
 */
final readonly class PackageCopy
{
    /**
     * @param string $folder the copy, which TYPO3 runs
     * @param string $source the folder that people edit
     */
    public function __construct(public string $name, public string $folder, public string $source) {}

    /** Null if the path does not lie in the copy, or the source has no such file. */
    public function toSource(string $path): ?string
    {
        return self::move($path, $this->folder, $this->source);
    }

    /** Null if the path does not lie in the source, or the copy has no such file. */
    public function toCopy(string $path): ?string
    {
        return self::move($path, $this->source, $this->folder);
    }

    private static function move(string $path, string $from, string $to): ?string
    {
        if (!str_starts_with("$path/", "$from/")) {
            return null;
        }
        $moved = $to . substr($path, strlen($from));

        return file_exists($moved) ? $moved : null;
    }
}
