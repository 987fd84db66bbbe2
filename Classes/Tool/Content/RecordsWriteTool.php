<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Paging;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Runtime\Flag;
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
            'Writes records through DataHandler, all or nothing. A new record goes to the top, or with a negative pid after that record.',
            [
                'data' => Argument::object('{table: {uid or NEW1: {field: value}}}'),
                'commands' => Argument::object('{table: {uid: {move, copy, localize or delete: value}}}'),
                'dryRun' => Argument::flag(),
            ],
            [
                'dryRun' => Field::flag('True if all was rolled back. The uids may then be others next time.'),
                'workspace' => Field::number("The user's workspace, unless it is live."),
                'created' => Field::table('Each new record, from its NEW id or its original.'),
                'stored' => Field::table('The given fields as they are stored now.'),
                'omitted' => Field::number('How many rows of these tables did not fit. They were written all the same.'),
            ],
            readOnly: false,
            scope: Permit::Write,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $result = $this->writer->write($arguments->values['data'] ?? [], $arguments->values['commands'] ?? [], $arguments->flag('dryRun'));
        // No arguments for more: calling again would write again.
        $answer = Paging::fit(['dryRun' => $arguments->flag('dryRun') ?: null] + $result, ['created', 'stored'], new Arguments(['full' => true]));

        return array_diff_key($answer, ['more' => 0]) + ['omitted' => $answer['more']['omitted'] ?? null];
    }
}
