<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Classes;

use DevMcp\Answer\Nearest;
use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\Registry\CoveredModules;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Code\ClassUses;
use DevMcp\Reader\Code\Methods;
use DevMcp\Reader\Registry\Hooks;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;

/**
 * @internal
 */
final readonly class MissingMethod implements FileRule, ProjectRule
{
    public function __construct(private CoveredModules $modules) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'class-method',
            group: Group::Classes,
            level: Level::Error,
            summary: 'A hook, a userFunc, a plugin or a backend module names a method that its class does not have.',
            reason: 'TYPO3 looks for the method only when it is due, and throws an exception then.',
            reads: [Language::Php, Language::TypoScript, Language::Yaml, Language::Xml],
            otherGroups: [Group::Modules],
        );
    }

    public function check(Source $source): iterable
    {
        foreach (ClassUses::in($source) as $use) {
            if ($use->method === null || !Methods::isMissing($use->class, $use->method)) {
                continue;
            }
            $message = "$use->class has no method $use->method.";
            $problem = new Problem($source->at($use->line), $message, self::fix($use->class, $use->method));
            // In a class, such a text is often only a name for something.
            yield $problem->asWarningIf(ClassLocator::isInClassesFolder($source) || $source->isGuardedAt($use->line));
        }
    }

    public function checkProject(Scope $scope): iterable
    {
        yield from self::checkPlugins($scope);
        yield from $this->checkModules($scope);
    }

    /** @return iterable<Problem> */
    private static function checkPlugins(Scope $scope): iterable
    {
        foreach (Hooks::pluginControllers() as $controller) {
            $file = ClassLocator::file($controller->class);
            if ($file === null || !$scope->coversFile($file)) {
                continue;
            }
            foreach ($controller->actions as $action) {
                $method = "{$action}Action";
                if (Methods::isMissing($controller->class, $method)) {
                    yield new Problem(
                        $scope->installation->locate($file),
                        "The plugin $controller->plugin has the action $action, "
                            . "but $controller->class has no method $method.",
                        self::fix($controller->class, $method),
                    );
                }
            }
        }
    }

    /** @return iterable<Problem> */
    private function checkModules(Scope $scope): iterable
    {
        foreach ($this->modules->in($scope) as $module) {
            foreach ($module->actions as $class => $actions) {
                foreach ($actions as $action) {
                    $method = "{$action}Action";
                    if (Methods::isMissing($class, $method)) {
                        $fix = self::fix($class, $method);
                        $problem = new Problem($module->at, "$class has no method $method.", $fix);
                        yield $problem->inGroup(Group::Modules);
                    }
                }
            }
        }
    }

    private static function fix(string $class, string $method): string
    {
        return Nearest::suggest($method, get_class_methods($class), 'Add it, or correct the name.');
    }
}
