<?php

declare(strict_types=1);

namespace DevMcp\Check\Tca;

use DevMcp\Bridge\Tca\MigrationLog;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;

/**
 * @internal
 */
final readonly class TcaMigrations implements Check
{
    public function __construct(private MigrationLog $history, private TcaPlaces $places) {}

    public function name(): string
    {
        return 'tca';
    }

    public function run(Scope $scope): iterable
    {
        foreach (array_column([...$this->history->all()], 'sentence') as $message) {
            // Core has only words for where it was.
            $words = preg_split('/\W+/', $message) ?: [];
            $named = preg_match('/table [\'"]?(\w+)/i', $message, $match) === 1 ? [$match[1]] : [];
            $table = array_values(array_intersect([...$named, ...$words], array_keys($GLOBALS['TCA'])))[0] ?? null;
            $field = preg_match('/(?:field|column)s?[\'"\] \[]+(\w+)/i', $message, $match) === 1 && isset($GLOBALS['TCA'][$table]['columns'][$match[1]]) ? $match[1] : null;
            $quoted = preg_match_all('/[\'"](\w+)[\'"]/', $message, $match) > 0 ? array_diff($match[1], [$table, 'ctrl', 'columns', 'config']) : [];
            $at = match (true) {
                $table === null => null,
                $field === null => $this->places->of($scope, reset($quoted) ?: $table, $table),
                default => $this->places->of($scope, $field, $table, 'columns', $field),
            };
            yield from $at === null ? [] : [Finding::warning('tca-migration', $at, $message, 'Change it as said. A later TYPO3 will no longer migrate it.')];
        }
    }
}
