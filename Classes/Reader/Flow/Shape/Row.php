<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

/**
 * A row as the database gives it.
 *
 * @internal
 */
final readonly class Row implements Shape
{
    /** @param bool $isRaw false once some code has put other values into its columns */
    public function __construct(public string $table, public bool $isRaw = true) {}

    public function member(string $name, Facts $facts): ?Shape
    {
        // Overlays and menus add keys such as _LOCALIZED_UID.
        if (str_starts_with($name, '_') || $name === 'ITEM_STATE' || $facts->columns($this->table) === []) {
            return new Unknown();
        }
        if (!isset($facts->columns($this->table)[$name])) {
            return null;
        }

        return $this->isRaw ? new Scalar() : new Unknown();
    }

    public function names(Facts $facts): array
    {
        return array_map(strval(...), array_keys($facts->columns($this->table)));
    }

    public function isExact(Facts $facts): bool
    {
        return true;
    }

    public function describe(): string
    {
        return "a row of $this->table";
    }
}
