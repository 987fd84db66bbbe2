<?php

declare(strict_types=1);

namespace DevMcp\Tool\Database;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Reader\Database\Query\Cursor;
use DevMcp\Reader\Database\Query\Inspection;
use DevMcp\Reader\Database\Query\QueryRunner;
use DevMcp\Runtime\Flag;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class DatabaseQueryTool extends BuiltInTool
{
    /** The most that the core's SQL parser reads. */
    private const MOST_BYTES = 64 << 10;

    public function __construct(private QueryRunner $runner) {}

    public static function definition(): Definition
    {
        $mayWrite = Flag::AllowWrite->isOn();
        return new Definition(
            'database_query',
            ($mayWrite ? 'Runs one SQL statement, which may write,' : 'Runs one read-only SQL statement')
                . " on the site's database. Includes deleted and hidden rows.",
            [
                'query' => Argument::longText(self::MOST_BYTES)->required(),
                'limit' => Argument::number('Default 100', least: 1),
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
        $query = (string) preg_replace('/^\xEF\xBB\xBF/', '', $arguments->text('query') ?? '');
        $read = static function (Cursor $cursor, Inspection $inspection) use ($arguments): array {
            if ($cursor->columns === []) {
                return ['affectedRows' => $cursor->affected];
            }

            return (new Excerpt($cursor, $inspection, $arguments))->take();
        };

        return $this->runner->run($query, $read);
    }
}
