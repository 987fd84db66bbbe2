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
}
