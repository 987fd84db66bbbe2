<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Fluid;

use DevMcp\Answer\Nearest;
use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Reader\Database\Schema\SchemaReader;
use DevMcp\Reader\Fluid\Node\Variable;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;

/**
 * It reports only a near miss, since `data` may be anything.
 *
 * @internal
 */
final readonly class MisspeltField implements FileRule
{
    public function __construct(private SchemaReader $schema) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'fluid-variable',
            group: Group::Fluid,
            level: Level::Warning,
            summary: 'A template reads a field of `data` that no table has, and that is nearly the name of a field'
                . ' of a page or a content element.',
            reason: 'Fluid prints nothing for a field that does not exist, and raises no error.',
            reads: [Language::Fluid],
        );
    }

    public function check(Source $source): iterable
    {
        // In a content block, the fields of `data` have other names than their columns.
        if (str_contains($source->path, '/ContentBlocks/')) {
            return;
        }
        foreach ($source->nodes(Variable::class) as $variable) {
            $field = self::fieldOfData($variable);
            if ($field === null) {
                continue;
            }
            $near = $this->nearMisses($field);
            if ($near !== []) {
                yield new Problem(
                    $source->at($variable->line),
                    "No table has a column $field, so {data.$field} is empty.",
                    Nearest::suggest($field, $near, 'Correct the name.'),
                );
            }
        }
    }

    /** A name of three letters is near too many others. */
    private static function fieldOfData(Variable $variable): ?string
    {
        $segments = $variable->knownSegments();
        $isFieldOfData = count($segments) > 1 && $segments[0] === 'data';

        return $isFieldOfData && preg_match('/^[a-z]\w{3,}$/D', $segments[1]) === 1 ? $segments[1] : null;
    }

    /** @return list<string> none if some table has the field */
    private function nearMisses(string $field): array
    {
        $usual = $GLOBALS['TCA']['tt_content']['columns'] + $GLOBALS['TCA']['pages']['columns'];
        if (isset($usual[$field])) {
            return [];
        }
        $near = [];
        foreach (array_keys($usual) as $column) {
            if (levenshtein($field, (string) $column) <= 2) {
                $near[] = (string) $column;
            }
        }

        return $near === [] || $this->isColumn($field) ? [] : $near;
    }

    private function isColumn(string $field): bool
    {
        foreach ($this->schema->definedColumns() as $columns) {
            if (in_array($field, $columns, true)) {
                return true;
            }
        }

        return false;
    }
}
