<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Sql;

use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Parser;
use DevMcp\Reader\Source\Source;

/**
 * Reads an ext_tables.sql line by line, as core does: only a whole line can be a comment, and a statement ends with
 * the line that ends in a semicolon.
 *
 * @internal
 */
final class SqlParser implements Parser
{
    private const BOM = "\u{FEFF}";
    private const TOKENS = '/`(?:[^`]|``)*+`|\'(?:[^\']++|\'\')*+\'|[\w$]++|\S/';

    /** An item of a table that begins with one of these is no column. */
    private const KEYWORDS = [
        'PRIMARY', 'KEY', 'INDEX', 'UNIQUE', 'FULLTEXT', 'SPATIAL', 'FOREIGN', 'CONSTRAINT', 'CHECK',
    ];

    public function language(): Language
    {
        return Language::Sql;
    }

    public function kinds(): array
    {
        return [Comment::class, Statement::class, TableDefinition::class, ColumnDefinition::class];
    }

    public function parse(Source $source): iterable
    {
        $text = $source->text();
        if (str_starts_with($text, self::BOM)) {
            $text = substr($text, strlen(self::BOM));
        }
        $pending = [];
        foreach (self::codeAndComments($text) as $number => $part) {
            if ($part instanceof Comment) {
                yield $part;
                continue;
            }
            $pending[$number] = $part;
            if (str_ends_with($part, ';')) {
                yield from self::statement($pending);
                $pending = [];
            }
        }
        yield from self::statement($pending);
    }

    /** @return iterable<int, Comment|string> the comments and the trimmed lines of code, by their line */
    private static function codeAndComments(string $text): iterable
    {
        $block = [];
        foreach (explode("\n", $text) as $index => $line) {
            $line = trim($line);
            $number = $index + 1;
            if (str_ends_with($line, '*/')) {
                // Core drops such a line as a whole, even if code stands before the comment.
                $first = $number - count($block);
                $followsCode = $block === [] && !str_starts_with($line, '/*');
                yield $first => new Comment(implode("\n", [...$block, $line]), $first, $followsCode);
                $block = [];
            } elseif ($block !== [] || str_starts_with($line, '/*')) {
                $block[] = $line;
            } elseif (str_starts_with($line, '#') || str_starts_with($line, '--')) {
                yield $number => new Comment($line, $number);
            } elseif ($line !== '') {
                yield $number => $line;
            }
        }
    }

    /**
     * @param array<int, string> $lines by their number
     * @return iterable<object>
     */
    private static function statement(array $lines): iterable
    {
        $text = implode(' ', $lines);
        if ($lines === [] || stripos($text, 'CREATE TABLE') !== 0) {
            return;
        }
        $numbers = [];
        $offset = 0;
        foreach ($lines as $number => $line) {
            $numbers[$offset] = $number;
            $offset += strlen($line) + 1;
        }
        $statement = new Statement($text, $numbers);

        yield $statement;
        yield from self::definitions($statement);
    }

    /** @return iterable<TableDefinition|ColumnDefinition> */
    private static function definitions(Statement $statement): iterable
    {
        preg_match_all(self::TOKENS, $statement->text, $tokens, PREG_OFFSET_CAPTURE);
        $table = null;
        $depth = 0;
        $previous = '';
        $previousOffset = 0;
        foreach ($tokens[0] as [$token, $offset]) {
            $beginsItem = $depth === 1 && ($previous === '(' || $previous === ',');
            if ($token === '(' && $table === null) {
                $table = trim($previous, '`');
                yield new TableDefinition($table, $statement->lineAt($previousOffset));
            } elseif ($beginsItem && $table !== null && self::isColumnName($token)) {
                yield new ColumnDefinition($table, trim($token, '`'), $statement->lineAt($offset));
            }
            if ($token === '(') {
                $depth++;
            } elseif ($token === ')') {
                $depth--;
            }
            $previous = $token;
            $previousOffset = $offset;
        }
    }

    private static function isColumnName(string $token): bool
    {
        return preg_match('/^[\w$`]/', $token) === 1 && !in_array(strtoupper($token), self::KEYWORDS, true);
    }
}
