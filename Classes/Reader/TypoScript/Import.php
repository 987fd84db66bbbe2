<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Syntax\Statement;
use DevMcp\Context\Location;
use DevMcp\Reader\Source\Source;

/**
 * A statement that imports files.
 *
 * @internal
 */
final readonly class Import
{
    /** @param string $file the absolute path of the file that it stands in; empty for a record */
    private function __construct(
        public string $statement,
        public string $target,
        public string $file,
        public Location $at,
    ) {}

    public static function of(Statement $statement, Source $source): self
    {
        return new self($statement->text, $statement->value, $source->path, $source->at($statement->line));
    }

    /** The key of the extension that the target begins with. */
    public function extension(): ?string
    {
        return preg_match('#^EXT:(\w+)/#', $this->target, $match) === 1 ? $match[1] : null;
    }

    /** Whether it takes whatever files there are in a folder. */
    public function isOfFolder(): bool
    {
        return str_contains($this->target, '*') || str_ends_with($this->target, '/');
    }
}
