<?php

declare(strict_types=1);

namespace DevMcp\Check\Tca;

/**
 * What a name in the TCA stands for, in the words of a message.
 *
 * @internal
 */
enum NameKind: string
{
    /** It needs a column in the TCA. */
    case FormField = 'form field';
    /** It is only read, so a column in the database will do. */
    case RowField = 'field';
    case Palette = 'palette';
    case Table = 'table';
    case RecordType = 'record type';
    case RenderType = 'renderType';
    case FieldType = 'type or missing renderType';

    public function describe(): string
    {
        return $this === self::FormField ? self::RowField->value : $this->value;
    }

    /** What to do about a name of this kind that is not defined. */
    public function advice(): string
    {
        return match ($this) {
            self::FormField, self::RowField => "Add it to the table's 'columns', or remove the name.",
            self::Palette => "Add it to the table's 'palettes', or remove the name.",
            self::Table => 'Name a table that tca_schema lists, or install the extension that has this one.',
            self::RecordType => "Add it to the table's 'types', with a 'showitem'.",
            self::RenderType => 'Write a registered renderType, such as selectSingle.',
            self::FieldType => "Write a type such as input. The type select needs 'renderType' => 'selectSingle'.",
        };
    }
}
