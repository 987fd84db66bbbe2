<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Site;

use DevMcp\Bridge\Site\KnownSets;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Site\SetFolders;
use DevMcp\Reader\Site\YamlPlaces;

/**
 * @internal
 */
final readonly class SetInvalid implements ProjectRule
{
    public function __construct(private KnownSets $sets, private SetFolders $folders, private YamlPlaces $places) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'set-invalid',
            group: Group::Sets,
            level: Level::Error,
            summary: 'TYPO3 rejects a site set, for example because a set that it depends on does not exist.',
            reason: 'No site gets the TypoScript, TSconfig and settings of a rejected set, nor those of a set that'
                . ' depends on it.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        foreach ($this->sets->rejected() as $set) {
            $folder = $this->folders->of($set->name);
            if ($folder === null) {
                continue;
            }
            $lines = $this->places->in("$folder/config.yaml");
            yield new Problem(
                $set->dependency === null ? $lines->file : $lines->ofValue('dependencies.*', $set->dependency),
                "The set $set->name is invalid, so no site gets it: $set->reason",
                $set->dependency === null
                    ? 'Give each setting in its settings.definitions.yaml a label, a type and a default of that type.'
                    : "Install the extension with $set->dependency, or list that under optionalDependencies.",
            );
        }
    }
}
