<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Icon;

use DevMcp\Answer\Nearest;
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
final readonly class MissingIcon implements FileRule, ProjectRule
{
    private const ADVICE = 'Register it in Configuration/Icons.php, or use icon_lookup.';

    public function __construct(private IconUses $uses, private Icons $icons) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'icon-missing',
            group: Group::Icons,
            level: Level::Error,
            summary: 'An identifier names an icon that is not registered.',
            reason: 'The backend draws its red "not found" icon in that place.',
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
            if ($this->icons->has($use->identifier)) {
                continue;
            }
            $fix = Nearest::suggest($use->identifier, $this->icons->identifiers(), self::ADVICE);
            $problem = new Problem($use->at, "No icon $use->identifier is registered.", $fix);

            yield $problem->asWarningIf($use->isGuarded);
        }
    }
}
