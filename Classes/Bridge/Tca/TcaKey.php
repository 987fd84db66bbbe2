<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

/**
 * Names one part of the TCA: a table, or one of its columns, record types, palettes or select items.
 *
 * @internal
 */
final readonly class TcaKey
{
    /**
     * @param string $name the value of an item; empty for a table
     * @param string $field the column that holds an item
     */
    private function __construct(
        public string $table,
        public TcaPart $part,
        public string $name = '',
        public string $field = '',
    ) {}

    public static function table(string $table): self
    {
        return new self($table, TcaPart::Table);
    }

    public static function column(string $table, int|string $field): self
    {
        return self::named($table, TcaPart::Column, $field);
    }

    public static function type(string $table, int|string $type): self
    {
        return self::named($table, TcaPart::Type, $type);
    }

    public static function palette(string $table, int|string $palette): self
    {
        return self::named($table, TcaPart::Palette, $palette);
    }

    public static function item(string $table, string $field, int|string $value): self
    {
        return new self($table, TcaPart::Item, (string) $value, $field);
    }

    /** @param TcaPart $part one of TcaPart::NAMED */
    public static function named(string $table, TcaPart $part, int|string $name): self
    {
        return new self($table, $part, (string) $name);
    }

    /** For use as the key of an array. */
    public function id(): string
    {
        return "$this->table/{$this->part->value}/$this->field/$this->name";
    }

    /** Such as `tt_content columns.header`. */
    public function describe(): string
    {
        return $this->part === TcaPart::Table ? $this->table : "$this->table {$this->part->value}.$this->name";
    }
}
