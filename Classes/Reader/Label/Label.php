<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Context\Location;

/**
 * A label as the lookup keeps it.
 *
 * @internal
 */
final readonly class Label
{
    public const MOST_BYTES = 160;

    /**
     * @param string $reference as it is best written for this major
     * @param string $resource the `EXT:` path of its file
     * @param string $text the beginning of its text in the default language
     * @param string $file where that text stands
     * @param list<string> $missingIn the languages whose file in one of the project's own packages lacks it
     */
    public function __construct(
        public string $reference,
        public string $resource,
        public string $key,
        public string $text,
        public string $file,
        public int $line,
        public array $missingIn,
    ) {}

    public function at(): Location
    {
        return Location::inFile($this->file, $this->line);
    }
}
