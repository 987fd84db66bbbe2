<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Icon;

use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Icon\IconUse;
use DevMcp\Check\Icon\IconUses;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Backend\Icons;
use DevMcp\Reader\Source\Source;

/**
 * @internal
 */
final readonly class DeprecatedIcon implements FileRule, ProjectRule
{
    public function __construct(private IconUses $uses, private Icons $icons) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'icon-deprecated',
            group: Group::Icons,
            level: Level::Warning,
            summary: 'An identifier names an icon that is registered as deprecated.',
            reason: 'Drawing it logs a deprecation, and a later version will not have the icon any more.',
            reads: IconUses::LANGUAGES,
        );
    }

    public function check(Source $source): iterable
    {
        return $this->judge($this->uses->inSource($source));
    }

    public function checkProject(Scope $scope): iterable
    {
        return $this->judge($this->uses->inTca($scope));
    }

    /**
     * @param iterable<IconUse> $uses
     * @return iterable<Problem>
     */
    private function judge(iterable $uses): iterable
    {
        foreach ($uses as $use) {
            if ($this->icons->isDeprecated($use->identifier)) {
                yield new Problem($use->at, "The icon $use->identifier is deprecated.", 'icon_lookup names others.');
            }
        }
    }
}
