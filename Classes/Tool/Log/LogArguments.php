<?php

declare(strict_types=1);

namespace DevMcp\Tool\Log;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Paging;
use DevMcp\Context\Installation;
use DevMcp\Reader\Log\LogLevel;
use DevMcp\Reader\Log\LogQuery;
use DevMcp\Runtime\Failure;

/**
 * Makes typed values of the arguments of the log tools.
 *
 * @internal
 */
final class LogArguments
{
    private const AGE = '/^-?(\d{1,6}) ?(s|sec(?:ond)?s?|m|min(?:ute)?s?|h|hours?|d|days?|w|weeks?)(?: ago)?$/iD';
    private const SECONDS = ['s' => 1, 'm' => 60, 'h' => 3600, 'd' => 86400, 'w' => 604800];
    private const BYTES_OF_SMALL_FIELDS = 400;

    public static function query(Arguments $arguments, Installation $installation): LogQuery
    {
        $since = $arguments->text('since');

        return new LogQuery(
            count: $arguments->number('n') ?? 20,
            bytes: self::bytesForEntries($arguments, $installation),
            level: LogLevel::from($arguments->text('level') ?? 'debug'),
            isFull: $arguments->flag('full'),
            search: $arguments->text('search'),
            since: $since === null ? null : self::timeOf($since),
        );
    }

    public static function bytesForEntries(Arguments $arguments, Installation $installation): int
    {
        $taken = Paging::size([$arguments->values, $installation->bootError()]) + self::BYTES_OF_SMALL_FIELDS;

        return Paging::budget($arguments) - $taken;
    }

    /** @return list<int>|null a position in each of that many logs */
    public static function before(Arguments $arguments, int $logs): ?array
    {
        $cursor = $arguments->text('before');
        if ($cursor === null) {
            return null;
        }
        $positions = explode(',', $cursor);
        if (count($positions) !== $logs || preg_match('/^\d{1,18}(,\d{1,18})*$/D', $cursor) !== 1) {
            throw new Failure(
                '"before" does not fit these logs. Take it from "more" of the last answer, or leave it out.',
            );
        }

        return array_map(intval(...), $positions);
    }

    private static function timeOf(string $since): int
    {
        if (preg_match(self::AGE, $since, $age) === 1) {
            return time() - (int) $age[1] * self::SECONDS[strtolower($age[2][0])];
        }
        if (preg_match('/^\d{9,11}$/D', $since) === 1) {
            return (int) $since;
        }
        $isDate = preg_match('/^(\d{4}-\d\d-\d\d|today$|yesterday$)/i', $since) === 1;
        $time = strtotime($since);
        if (!$isDate || $time === false) {
            throw new Failure('"since" takes an age such as 10m, 2h or 1d, or a date such as 2026-03-01T14:00:00Z.');
        }

        return $time;
    }
}
