<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Site;

use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Site\SiteProblems;
use DevMcp\Reader\Site\Sites;

/**
 * @internal
 */
final readonly class SettingInvalid implements ProjectRule
{
    public function __construct(private Sites $sites, private SiteProblems $problems) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'setting-invalid',
            group: Group::Sets,
            level: Level::Error,
            summary: 'The value of a site setting does not fit the type that its definition gives.',
            reason: 'TYPO3 ignores such a value, so the setting keeps its earlier value or its default.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        foreach ($this->sites->all() as $site) {
            foreach ($this->problems->invalidSettings($site) as $setting) {
                yield new Problem($setting->at, "$setting->name: $setting->message", 'Give a value of that type.');
            }
        }
    }
}
