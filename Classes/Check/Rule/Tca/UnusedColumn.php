<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Tca;

use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Check\Tca\TouchedPart;
use DevMcp\Check\Tca\TouchedTca;
use DevMcp\Reader\Tca\ShowItem;
use DevMcp\Reader\Tca\TcaOrigins;

/**
 * @internal
 */
final readonly class UnusedColumn implements ProjectRule
{
    public function __construct(private TouchedTca $tca, private TcaOrigins $origins) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'tca-unused',
            group: Group::Tca,
            level: Level::Warning,
            summary: 'An override adds a column that no record type and no palette shows.',
            reason: 'Adding a column does not put it into a form, so editors never see the field.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        $listed = [];
        foreach ($this->tca->parts($scope) as $part) {
            if (!$this->isAddedForEditors($part)) {
                continue;
            }
            $key = $part->key;
            $listed[$key->table] ??= self::listedFields($key->table);
            // A table without any form is not meant to be edited.
            if ($listed[$key->table] !== [] && !isset($listed[$key->table][$key->name])) {
                yield new Problem(
                    $this->origins->definitionOf($key),
                    "$key->table.$key->name is in no form.",
                    'Add it to a showitem, as with addToAllTCAtypes().',
                );
            }
        }
    }

    /** A column that `ctrl` names, such as crdate, is one that TYPO3 fills. */
    private function isAddedForEditors(TouchedPart $part): bool
    {
        return $part->key->part === TcaPart::Column
            && !in_array($part->content['config']['type'] ?? null, ['passthrough', 'none'], true)
            && !in_array($part->key->name, $GLOBALS['TCA'][$part->key->table]['ctrl'] ?? [], true)
            && str_contains((string) $this->origins->addingFile($part->key), '/Overrides/');
    }

    /** @return array<ShowItem> by field */
    private static function listedFields(string $table): array
    {
        $tca = $GLOBALS['TCA'][$table];
        $items = [];
        foreach ([...array_values($tca['types'] ?? []), ...array_values($tca['palettes'] ?? [])] as $form) {
            array_push($items, ...ShowItem::fieldsOf($form));
            // A plugin of the type "list" adds its fields here.
            foreach ($form['subtypes_addlist'] ?? [] as $added) {
                array_push($items, ...ShowItem::parse((string) $added));
            }
        }

        return array_column($items, null, 'name');
    }
}
