<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

use Doctrine\DBAL\Schema\Index;

/**
 * @internal
 */
final readonly class IndexDescription
{
    /**
     * @param list<string> $columns
     * @param string $kind such as "primary", "unique" or "fulltext"; empty for a plain index
     */
    private function __construct(public string $name, public array $columns, public string $kind) {}

    public static function of(Index $index): self
    {
        $kind = match (true) {
            $index->isPrimary() => 'primary',
            $index->isUnique() => 'unique',
            default => implode(' ', $index->getFlags()),
        };

        return new self($index->getName(), array_values($index->getUnquotedColumns()), $kind);
    }

    /** @param list<string> $columns without the length of a prefix */
    public function isOn(array $columns): bool
    {
        $own = preg_replace('/\(\d+\)/', '', $this->columns);

        return strcasecmp(implode(',', $own), implode(',', $columns)) === 0;
    }
}
