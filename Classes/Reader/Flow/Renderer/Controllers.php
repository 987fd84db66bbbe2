<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Renderer;

use DevMcp\Reader\Flow\Php\Activation;
use DevMcp\Reader\Flow\Php\Classes;
use DevMcp\Reader\Flow\Php\Execution;
use DevMcp\Reader\Flow\Php\Interpreter;
use DevMcp\Reader\Flow\Php\Method;
use DevMcp\Reader\Flow\Php\View;
use DevMcp\Reader\Flow\Shape\Unknown;
use TYPO3\CMS\Extbase\Mvc\Controller\ActionController;

/**
 * Reads a controller's method together with those that TYPO3 calls before it.
 *
 * @internal
 */
final readonly class Controllers
{
    /** A controller that has one of these of its own may do anything with its view. */
    private const TAKE_OVER_THE_VIEW = ['resolveView', 'htmlResponse', 'callActionMethod', 'processRequest'];

    public function __construct(private Classes $classes, private Interpreter $interpreter) {}

    /** @param View $view the one that Extbase makes for an action */
    public function run(string $class, Method $entry, View $view): Execution
    {
        $execution = new Execution($class);
        if ($this->classes->isA($class, ActionController::class)) {
            $this->prepareAction($execution, $entry, $view);
        }
        $result = $this->interpreter->run($execution, $entry);
        (new Activation($execution, $entry))->loseSightOf($result, $entry->node);

        return $execution;
    }

    private function prepareAction(Execution $execution, Method $action, View $view): void
    {
        $execution->properties['view'] = $view;
        $execution->properties['settings'] = $view->variables->shapes['settings'] ?? new Unknown();
        $before = ['initializeAction', 'initialize' . ucfirst($action->node->name->name), 'initializeView'];
        foreach ([...$before, ...self::TAKE_OVER_THE_VIEW] as $name) {
            $method = $this->classes->method($execution->class, $name);
            if ($method === null || $method->isOfTypo3()) {
                continue;
            }
            $this->interpreter->run($execution, $method, $name === 'initializeView' ? [$view] : []);
            if ($name === 'resolveView') {
                (new Activation($execution, $method))->loseSightOf($view, $method->node);
            }
        }
    }
}
