<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Module;

use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\Registry\CoveredModules;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use Psr\Container\ContainerInterface;

/**
 * @internal
 */
final readonly class PrivateController implements ProjectRule
{
    public function __construct(private CoveredModules $modules, private ContainerInterface $container) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'module-controller',
            group: Group::Modules,
            level: Level::Error,
            summary: 'The controller of a backend module needs constructor arguments, but is no public service.',
            reason: 'TYPO3 then creates it without arguments, and the module fails when it is opened.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        foreach ($this->modules->in($scope) as $module) {
            $class = $module->controller;
            if ($class === null || $this->container->has($class) || !class_exists($class)) {
                continue;
            }
            if ((new \ReflectionClass($class))->getConstructor()?->getNumberOfRequiredParameters() > 0) {
                yield new Problem(
                    $module->at,
                    "$class is no public service, so the module $module->identifier fails when it is opened.",
                    'Add #[AsController] to the class.',
                );
            }
        }
    }
}
