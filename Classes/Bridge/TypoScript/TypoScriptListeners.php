<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript;

use Psr\EventDispatcher\EventDispatcherInterface;
use Psr\Http\Message\ServerRequestInterface;
use TYPO3\CMS\Core\EventDispatcher\ListenerProvider;
use TYPO3\CMS\Core\TypoScript\AST\Event\EvaluateModifierFunctionEvent;
use TYPO3\CMS\Frontend\Event\ModifyTypoScriptConfigEvent;
use TYPO3\CMS\Frontend\Event\ModifyTypoScriptConstantsEvent;

/**
 * The events by which extensions change TypoScript. Building their trees takes long, so it is done only for a listener.
 *
 * @internal
 */
final readonly class TypoScriptListeners
{
    public function __construct(private EventDispatcherInterface $events, private ListenerProvider $listeners) {}

    /** Null if nobody listens. */
    public function modifyConstants(Tree $constants): ?Ast
    {
        if (!$this->isHeard(ModifyTypoScriptConstantsEvent::class)) {
            return null;
        }
        $event = new ModifyTypoScriptConstantsEvent(Ast::of($constants)->root);
        $this->events->dispatch($event);

        return new Ast($event->getConstantsAst());
    }

    /** Null if nobody listens. */
    public function modifyConfig(ServerRequestInterface $request, Tree $setup, Tree $config): ?Ast
    {
        if (!$this->isHeard(ModifyTypoScriptConfigEvent::class)) {
            return null;
        }
        $event = new ModifyTypoScriptConfigEvent($request, Ast::of($setup)->root, Ast::of($config)->root);
        $this->events->dispatch($event);

        return new Ast($event->getConfigTree());
    }

    public function mayAddModifiers(): bool
    {
        return $this->isHeard(EvaluateModifierFunctionEvent::class);
    }

    private function isHeard(string $event): bool
    {
        return isset($this->listeners->getAllListenerDefinitions()[$event]);
    }
}
