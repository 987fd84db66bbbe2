<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

/**
 * The kinds of part that a table's TCA consists of, each with the key under which it stands.
 *
 * @internal
 */
enum TcaPart: string
{
    /** The table as a whole. Its content is the `ctrl` section. */
    case Table = 'ctrl';
    case Column = 'columns';
    case Type = 'types';
    case Palette = 'palettes';
    case Item = 'items';

    /** Those that a table holds by name. */
    public const NAMED = [self::Column, self::Type, self::Palette];
}
