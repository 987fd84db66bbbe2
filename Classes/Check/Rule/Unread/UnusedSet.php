<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Unread;

use DevMcp\Bridge\Site\KnownSets;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Site\SetFolders;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\Unread\SitePackages;

/**
 * @internal
 */
final readonly class UnusedSet implements ProjectRule
{
    public function __construct(
        private Sites $sites,
        private KnownSets $sets,
        private SetFolders $folders,
        private SitePackages $packages,
    ) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'set-unused',
            group: Group::Keys,
            level: Level::Warning,
            summary: 'No site includes a set of a site package.',
            reason: 'A set applies only to the sites that depend on it, so its TypoScript, TSconfig and settings '
                . 'have no effect.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        $sets = $this->sets->all();
        $listed = [];
        foreach ($this->sites->all() as $site) {
            array_push($listed, ...$site->getSets());
        }
        // A dependency that is misspelt or invalid may be the one that was to lead to a set.
        if (array_diff($listed, array_keys($sets)) !== []) {
            return;
        }
        // Of a chain of unused sets, only the first has to be included.
        foreach ($sets as $set) {
            array_push($listed, ...$set->dependencies, ...$set->optionalDependencies);
        }
        foreach (array_diff(array_keys($sets), $listed) as $name) {
            $folder = $this->folders->of($name);
            $at = $folder === null ? null : $scope->installation->locate("$folder/config.yaml");
            if ($at !== null && $this->packages->hold($at)) {
                yield new Problem(
                    $at,
                    "No site includes the set $name, so it has no effect.",
                    "List $name under dependencies in the config.yaml of a site, or of a set that a site has.",
                );
            }
        }
    }
}
