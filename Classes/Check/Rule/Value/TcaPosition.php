<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Value;

use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Value\WrongValue;
use DevMcp\Reader\Code\Node\Tree;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Value\FormAddition;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * @internal
 */
final readonly class TcaPosition implements FileRule
{
    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'tca-position',
            group: Group::Keys,
            level: Level::Warning,
            summary: 'An override adds a field to a record type, or beside a field or a palette, that the table does '
                . 'not have.',
            reason: 'TYPO3 puts the field at the end of the form instead, or into no form at all.',
            reads: [Language::Php],
        );
    }

    public function check(Source $source): iterable
    {
        if (!str_contains($source->path, '/Configuration/TCA/')) {
            return;
        }
        foreach ($source->nodes(Tree::class) as $tree) {
            foreach (FormAddition::allIn($tree) as $addition) {
                $tca = $GLOBALS['TCA'][$addition->table] ?? [];
                foreach (self::judge($addition, $tca) as $line => $wrong) {
                    if ($wrong !== null && !$source->isGuardedAt($line)) {
                        yield $wrong->at($source->at($line));
                    }
                }
            }
        }
    }

    /**
     * @param array<mixed> $tca of the table
     * @return iterable<int, ?WrongValue> by line
     */
    private static function judge(FormAddition $addition, array $tca): iterable
    {
        $table = $addition->table;
        if ($addition->types !== null) {
            $types = array_keys($tca['types'] ?? []);
            foreach (GeneralUtility::trimExplode(',', $addition->types->value, true) as $type) {
                yield $addition->types->line => WrongValue::unlessAmong($types, 'This call', $type, "type of $table");
            }
        }
        $position = $addition->position;
        if ($position === null || preg_match('/^\w+:(palette:)?([\w-]+)$/D', $position->value, $match) !== 1) {
            return;
        }
        $known = array_keys($tca[$match[1] === '' ? 'columns' : 'palettes'] ?? []);
        $what = $match[1] === '' ? "field of $table" : "palette of $table";
        if (!str_starts_with($match[2], '--')) {
            yield $position->line => WrongValue::unlessAmong($known, 'The position', $match[2], $what);
        }
    }
}
