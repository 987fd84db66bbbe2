<?php

declare(strict_types=1);

namespace DevMcp\Tests\Database;

use DevMcp\Context\Location;
use DevMcp\Reader\Database\Sql\ColumnDefinition;
use DevMcp\Reader\Database\Sql\SqlParser;
use DevMcp\Reader\Database\Sql\Statement;
use DevMcp\Reader\Database\Sql\TableDefinition;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Source;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;
use TYPO3\CMS\Core\Database\Schema\SqlReader;

final class SqlParserTest extends TestCase
{
    private const SAMPLE = <<<'SQL'
        # CREATE TABLE old (a int);
        CREATE TABLE IF NOT EXISTS `one` (
            price decimal(4, 2) DEFAULT 0, `key` varchar(9) DEFAULT 'a, b (''c',
            /* gone int,
               too int, */
            dropped int, /* core drops this line */
            PRIMARY KEY (price, `key`),
        );
        INSERT INTO one (price) VALUES (1);
        create table two (last int);
        SQL;

    public function testNodesHaveTheirLinesHoweverTheFileIsSaved(): void
    {
        foreach ([self::SAMPLE, "\u{FEFF}" . str_replace("\n", "\r\n", self::SAMPLE)] as $text) {
            $source = self::source($text);

            self::assertEquals(
                [new TableDefinition('one', 2), new TableDefinition('two', 10)],
                $source->nodes(TableDefinition::class),
            );
            self::assertEquals([
                new ColumnDefinition('one', 'price', 3),
                new ColumnDefinition('one', 'key', 3),
                new ColumnDefinition('two', 'last', 10),
            ], $source->nodes(ColumnDefinition::class));
            self::assertSame(
                [1 => false, 4 => false, 6 => true],
                array_column($source->nodes(Comment::class), 'followsCode', 'line'),
            );
        }
    }

    public function testAnyTextGivesTheStatementsThatCoreFindsAndNamesOnTheirLines(): void
    {
        defined('LF') || define('LF', "\n");
        $core = (new \ReflectionClass(SqlReader::class))->newInstanceWithoutConstructor();
        $random = new Randomizer(new Mt19937(1));
        $pieces = [...explode("\n", self::SAMPLE), '', '-- note;', '/*', '*/', 'CREATE TABLE c', '(', ');', 'b int,'];
        for ($round = 0; $round < 500; $round++) {
            $lines = array_map(static fn() => $pieces[$random->getInt(0, count($pieces) - 1)], range(0, 20));
            $text = implode($round % 2 === 0 ? "\n" : "\r\n", $lines) . "\n*/\n;";
            $source = self::source($text);

            self::assertSame(
                array_values($core->getCreateTableStatementArray($text)),
                array_column($source->nodes(Statement::class), 'text'),
                $text,
            );
            foreach ([...$source->nodes(TableDefinition::class), ...$source->nodes(ColumnDefinition::class)] as $node) {
                self::assertStringContainsString($node->name, $lines[$node->line - 1], $text);
            }
        }
    }

    private static function source(string $text): Source
    {
        return new Source('', Location::inFile('ext_tables.sql'), Language::Sql, [new SqlParser()], $text);
    }
}
