<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Log;

/**
 * Fills a log message as TYPO3's log module does.
 *
 * @internal
 */
final class Placeholders
{
    /** @param array<mixed> $data */
    public static function fill(string $message, array $data): string
    {
        $texts = array_map(self::textOf(...), $data);
        $fill = static fn(array $match): string => $texts[$match[1]] ?? $match[0];

        return (string) preg_replace_callback('/\{([\w.]+)}/', $fill, $message);
    }

    /**
     * For the `details` of sys_log, where older code writes %s and a percent sign is doubled.
     *
     * @param array<mixed> $data
     */
    public static function fillDetails(string $details, array $data): string
    {
        $values = array_values(array_filter($data, is_scalar(...)));
        $takeNext = static function (array $match) use (&$values): string {
            if ($match[0] === '%%') {
                return '%';
            }

            return (string) (array_shift($values) ?? $match[0]);
        };

        return self::fill((string) preg_replace_callback('/%[%sd]/', $takeNext, $details), $data);
    }

    private static function textOf(mixed $value): string
    {
        if (is_scalar($value) || $value instanceof \Stringable) {
            return (string) $value;
        }

        return (string) json_encode($value);
    }
}
