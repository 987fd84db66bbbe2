<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Runtime\Flag;
use DevMcp\Simulation\Write\Outcome;
use DevMcp\Simulation\Write\Writer;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class RecordsWriteTool extends BuiltInTool
{
    public function __construct(private Writer $writer) {}

    public static function isOffered(Installation $installation): bool
    {
        return Flag::AllowWrite->isOn();
    }

    public static function definition(): Definition
    {
        return new Definition(
            'records_write',
            'Writes records through DataHandler, all or nothing. A new record goes to the top, or with a negative '
            . 'pid after that record.',
            [
                'data' => Argument::object('{table: {uid or NEW1: {field: value}}}'),
                'commands' => Argument::object('{table: {uid: {move, copy, localize or delete: value}}}'),
                'dryRun' => Argument::flag(),
            ],
            [
                'dryRun' => Field::flag('True if all was rolled back. The uids may then be others next time.'),
                'workspace' => Field::number("The user's workspace, unless it is live."),
                'created' => Field::table(
                    'Each new record, from its NEW id or its original.',
                    ['table', 'from', 'uid'],
                ),
                'stored' => Field::table('The given fields as they are stored now.', ['table', 'uid', 'values']),
                'omitted' => Field::number(
                    'How many rows of these tables did not fit. They were written all the same.',
                ),
            ],
            readOnly: false,
            scope: Permit::Write,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $isDryRun = $arguments->flag('dryRun');
        $data = $arguments->values['data'] ?? [];
        $outcome = $this->writer->write($data, $arguments->values['commands'] ?? [], $isDryRun);
        $answer = ['dryRun' => $isDryRun ?: null, ...self::outcome($outcome)];
        $answer = Paging::fit($answer, ['created', 'stored'], new Arguments(['full' => true]));
        // There are no arguments that fetch the rest, since calling again would write again.
        $answer['omitted'] = $answer['more']['omitted'] ?? null;
        unset($answer['more']);

        return $answer;
    }

    /** @return array<string, mixed> */
    private static function outcome(Outcome $outcome): array
    {
        $created = [];
        foreach ($outcome->created as $record) {
            $created[] = ['table' => $record->table, 'from' => $record->from, 'uid' => $record->uid];
        }
        $stored = [];
        foreach ($outcome->stored as $record) {
            $stored[] = ['table' => $record->table, 'uid' => $record->uid, 'values' => $record->values];
        }

        return [
            'workspace' => $outcome->workspace ?: null,
            'created' => Table::of($created),
            'stored' => Table::of($stored),
        ];
    }
}
