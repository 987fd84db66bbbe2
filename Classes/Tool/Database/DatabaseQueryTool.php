<?php

declare(strict_types=1);

namespace DevMcp\Tool\Database;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Reader\Database\Query\QueryRunner;
use DevMcp\Runtime\Flag;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class DatabaseQueryTool extends BuiltInTool
{
    public function __construct(private QueryRunner $runner) {}

    public static function definition(): Definition
    {
        $mayWrite = Flag::AllowWrite->isOn();
        return new Definition(
            'database_query',
            ($mayWrite ? 'Runs one SQL statement, which may write,' : 'Runs one read-only SQL statement')
                . " on the site's database. Deleted and hidden rows are included.",
            [
                'query' => Argument::text()->required(),
                'limit' => Argument::number('Rows, default 100', least: 1),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'result' => Field::table('The rows. A binary value is given as its length.'),
                'affectedRows' => Field::number('For a statement that returns no rows.'),
                'note' => Field::text('Set when cells are cut.'),
                'more' => Field::more(),
            ],
            readOnly: !$mayWrite,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        return $this->runner->run(preg_replace('/^\xEF\xBB\xBF/', '', $arguments->text('query') ?? '') ?? '', $arguments);
    }
}
