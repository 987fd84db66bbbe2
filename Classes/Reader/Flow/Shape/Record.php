<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

use DevMcp\Bridge\Tca\RecordClass;

/**
 * One of TYPO3's record objects, which has the fields of its type with their relations resolved.
 *
 * @internal
 */
final readonly class Record implements Shape
{
    /** @param bool $isOfBlock whether its fields also go by the identifiers of a Content Block */
    public function __construct(public string $table, public ?string $type = null, public bool $isOfBlock = false) {}

    public function member(string $name, Facts $facts): ?Shape
    {
        $fields = $facts->fieldsOf($this);
        if ($fields === [] || str_starts_with($name, '_')) {
            return new Unknown();
        }

        return $fields[$name] ?? $facts->membersOf(RecordClass::of($this->table))->named($name);
    }

    public function names(Facts $facts): array
    {
        return array_map(strval(...), array_keys($facts->fieldsOf($this)));
    }

    public function isExact(Facts $facts): bool
    {
        return true;
    }

    public function describe(): string
    {
        return $this->type === null ? "a record of $this->table" : "a record of $this->table, type $this->type";
    }
}
