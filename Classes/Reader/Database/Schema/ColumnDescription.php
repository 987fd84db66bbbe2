<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

use Doctrine\DBAL\Platforms\AbstractPlatform;
use Doctrine\DBAL\Schema\Column;

/**
 * @internal
 */
final readonly class ColumnDescription
{
    /** @param string $type in the platform's words. It ends in "null" if the column allows that. */
    private function __construct(public string $name, public string $type, public ?string $default) {}

    public static function of(Column $column, AbstractPlatform $platform): self
    {
        $declaration = $column->getType()->getSQLDeclaration(
            ['autoincrement' => false] + $column->toArray(),
            $platform,
        );
        $type = strtolower($declaration);
        if ($column->getAutoincrement()) {
            $type .= ' auto_increment';
        }
        if (!$column->getNotnull()) {
            $type .= ' null';
        }

        return new self($column->getName(), $type, self::inWords($column->getDefault()));
    }

    public function typeAndDefault(): string
    {
        return $this->default === null ? $this->type : "$this->type default $this->default";
    }

    private static function inWords(mixed $default): ?string
    {
        return match (true) {
            $default === null => null,
            // Doctrine has a class for each expression, such as CurrentTimestamp.
            is_object($default) => (new \ReflectionClass($default))->getShortName(),
            (string) $default === '' => "''",
            default => (string) $default,
        };
    }
}
