<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Syntax\Statement;
use DevMcp\Bridge\TypoScript\Syntax\StatementKind;
use DevMcp\Bridge\TypoScript\Syntax\StatementReader;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\Guard;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Parser;
use DevMcp\Reader\Source\Source;

/**
 * Reads TypoScript and TSconfig. A constant stays in its value as it is written.
 *
 * @internal
 */
final class TypoScriptParser implements Parser
{
    /** The keys of the texts that are the value of no path. */
    public const IMPORT = '@import';
    public const OLD_INCLUDE = '<INCLUDE_TYPOSCRIPT';
    public const CONDITION = '[condition]';

    private const ASKS_WHAT_IS_INSTALLED = '/\btypo3\.(version|branch)\b'
        . '|\b(compatVersion|isLoaded|isPackageActive|(is)?extension(Is)?(Loaded|Active))\s*\(/i';

    public function language(): Language
    {
        return Language::TypoScript;
    }

    public function kinds(): array
    {
        return [Statement::class, Comment::class, Text::class, Guard::class, Unbreakable::class];
    }

    public function parse(Source $source): iterable
    {
        $statements = StatementReader::read($source->text());
        foreach ($statements as $index => $statement) {
            yield $statement;
            yield from self::textsOf($statement);
            if ($statement->comment !== '') {
                yield self::commentOf($statement);
            }
            if ($statement->kind === StatementKind::Assignment && $statement->lastLine > $statement->line) {
                yield new Unbreakable($statement->line, $statement->lastLine);
            }
            if (self::isGuard($statement)) {
                yield new Guard($statement->line, self::endOfCondition($statements, $index));
            }
        }
    }

    /** @return iterable<Text> */
    private static function textsOf(Statement $statement): iterable
    {
        if ($statement->kind->hasPath()) {
            yield new Text($statement->name, $statement->line, isKey: true);
        }
        if ($statement->kind === StatementKind::OldInclude) {
            yield new Text($statement->text, $statement->line, self::OLD_INCLUDE);
        }
        $key = match ($statement->kind) {
            StatementKind::Assignment, StatementKind::Modifier => $statement->path,
            StatementKind::Import => self::IMPORT,
            StatementKind::Condition => self::CONDITION,
            default => null,
        };
        if ($key !== null) {
            yield new Text($statement->value, $statement->valueLine, $key);
        }
    }

    private static function commentOf(Statement $statement): Comment
    {
        if ($statement->kind === StatementKind::Comment || $statement->kind === StatementKind::UnclosedComment) {
            return new Comment($statement->comment, $statement->line);
        }
        $line = $statement->lastLine - substr_count($statement->comment, "\n");

        return new Comment($statement->comment, $line, followsCode: true);
    }

    private static function isGuard(Statement $statement): bool
    {
        return $statement->kind === StatementKind::Condition
            && preg_match(self::ASKS_WHAT_IS_INSTALLED, $statement->value) === 1;
    }

    /**
     * @param list<Statement> $statements
     * @return int the last line of the condition and of its [ELSE]
     */
    private static function endOfCondition(array $statements, int $start): int
    {
        for ($index = $start + 1; $index < count($statements); $index++) {
            if ($statements[$index]->kind === StatementKind::ConditionEnd) {
                return $statements[$index]->line;
            }
            if ($statements[$index]->kind === StatementKind::Condition) {
                return $statements[$index]->line - 1;
            }
        }

        return $statements[count($statements) - 1]->lastLine;
    }
}
