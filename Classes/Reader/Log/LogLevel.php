<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

/**
 * The levels of a log entry, worst first.
 *
 * @internal
 */
enum LogLevel: string
{
    case Emergency = 'emergency';
    case Alert = 'alert';
    case Critical = 'critical';
    case Error = 'error';
    case Warning = 'warning';
    case Notice = 'notice';
    case Info = 'info';
    case Debug = 'debug';

    /** The table sys_log holds a level by its name or by its number. */
    public static function ofStored(int|string|null $stored): self
    {
        return self::cases()[$stored ?? ''] ?? self::tryFrom((string) $stored) ?? self::Info;
    }

    /** @return list<string> each way in which sys_log holds this level or a worse one */
    public function storedOrWorse(): array
    {
        $stored = [];
        foreach (self::cases() as $number => $level) {
            array_push($stored, $level->value, (string) $number);
            if ($level === $this) {
                break;
            }
        }

        return $stored;
    }
}
