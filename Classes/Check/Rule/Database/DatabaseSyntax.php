<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Database;

use DevMcp\Bridge\Database\StatementFault;
use DevMcp\Check\CollectingRule;
use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Database\Schema\SchemaReader;
use DevMcp\Reader\Database\Sql\Statement;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;

/**
 * @implements CollectingRule<Problem>
 *
 * @internal
 */
final readonly class DatabaseSyntax implements FileRule, CollectingRule
{
    private const CANNOT_BE_PARSED = 'An ext_tables.sql cannot be parsed:';
    private const MIND_THE_COMMAS = 'Write each column as "name type", with a comma after all but the last.';

    public function __construct(private SchemaReader $schema) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'database-syntax',
            group: Group::Database,
            level: Level::Error,
            summary: 'TYPO3 cannot parse an ext_tables.sql.',
            reason: 'One such statement stops every update of the database, also for all other extensions.',
            reads: [Language::Sql],
        );
    }

    public function check(Source $source): iterable
    {
        if (str_starts_with($source->text(), "\u{FEFF}") && $source->nodes(Statement::class) !== []) {
            yield new Problem(
                $source->at(1),
                'The file begins with a byte order mark (BOM), so TYPO3 skips its first statement.',
                'Save it as UTF-8 without a BOM.',
            );
        }
    }

    public function collect(Source $source): iterable
    {
        foreach ($source->nodes(Statement::class) as $statement) {
            if (!$statement->isClosed()) {
                yield new Problem(
                    $source->at($statement->lineAt(strlen($statement->text))),
                    self::CANNOT_BE_PARSED . ' The last statement does not end with a semicolon.',
                    'End the line with a semicolon. Not even a comment may follow it.',
                );
                continue;
            }
            $fault = StatementFault::in($statement->text);
            if ($fault !== null) {
                $at = $source->at($statement->lineAt($fault->offset));
                yield new Problem($at, self::CANNOT_BE_PARSED . " $fault->message", self::MIND_THE_COMMAS);
            }
        }
    }

    public function judge(array $collected, Scope $scope): iterable
    {
        // A file that TYPO3 does not read, as in an extension that is not installed, breaks nothing.
        $error = $this->schema->syntaxError();
        if ($error === null) {
            return [];
        }
        if ($collected !== []) {
            return $collected;
        }

        // The fault of another extension breaks the project all the same.
        return [new Problem(null, self::CANNOT_BE_PARSED . " $error", self::MIND_THE_COMMAS)];
    }
}
