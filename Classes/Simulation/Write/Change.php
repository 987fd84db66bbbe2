<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

/**
 * The new values of one record, beside what it stores now.
 *
 * @internal
 */
final readonly class Change
{
    /**
     * @param array<mixed> $fields the new values, as they were given
     * @param array<mixed> $stored empty for a new record
     * @param int $pageId the page whose TSconfig applies
     */
    public function __construct(public string $table, public array $fields, public array $stored, public int $pageId) {}

    /** @return array<mixed> the record as it is to be */
    public function row(): array
    {
        return $this->fields + $this->stored;
    }

    public function type(): ?string
    {
        return self::typeOf($this->table, $this->row());
    }

    /** JSON has lists and booleans where DataHandler wants text. */
    public function valueOf(string $field): mixed
    {
        $value = $this->fields[$field];
        if (is_bool($value)) {
            return (int) $value;
        }
        $type = $GLOBALS['TCA'][$this->table]['columns'][$field]['config']['type'] ?? '';
        $isPlainList = is_array($value) && array_is_list($value) && array_filter($value, is_scalar(...)) === $value;

        return $isPlainList && in_array($type, FieldRules::RELATIONS, true) ? implode(',', $value) : $value;
    }

    /** @param array<mixed> $row */
    public static function typeOf(string $table, array $row): ?string
    {
        $field = $GLOBALS['TCA'][$table]['ctrl']['type'] ?? '';
        $type = $row[$field] ?? $GLOBALS['TCA'][$table]['columns'][$field]['config']['default'] ?? null;

        return is_scalar($type) ? (string) $type : null;
    }
}
