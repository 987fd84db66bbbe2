<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

/**
 * The commands of DataHandler that a batch may hold.
 *
 * @internal
 */
enum Command: string
{
    case Move = 'move';
    case Copy = 'copy';
    case Delete = 'delete';
    case Undelete = 'undelete';
    case Localize = 'localize';
    case CopyToLanguage = 'copyToLanguage';
    case SynchronizeChildren = 'inlineLocalizeSynchronize';

    public function takesTarget(): bool
    {
        return $this === self::Move || $this === self::Copy;
    }

    public function createsRecord(): bool
    {
        return in_array($this, [self::Copy, self::Localize, self::CopyToLanguage], true);
    }

    public function accepts(mixed $value): bool
    {
        return match ($this) {
            self::Move, self::Copy => is_numeric($value),
            self::SynchronizeChildren => is_array($value),
            default => is_scalar($value) && (int) $value > 0,
        };
    }

    public function expectedValue(): string
    {
        return match ($this) {
            self::Move, self::Copy => "a page's uid, or the negative uid of the record to follow",
            self::Delete, self::Undelete => '1',
            self::Localize, self::CopyToLanguage => 'the id of a language',
            self::SynchronizeChildren => 'an object',
        };
    }
}
