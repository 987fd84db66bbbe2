<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;
use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Http\MiddlewareStackResolver;
use TYPO3\CMS\Core\Service\DependencyOrderingService;

/**
 * The middlewares of a stack. Core's resolver gives them reversed, and without the disabled ones or their origin.
 *
 * @internal
 */
final readonly class Middlewares
{
    public function __construct(private ContainerInterface $container, private DependencyOrderingService $ordering, private Places $places, private Memo $memo) {}

    /**
     * @return list<array{position: int|string, identifier: string, class: ?string, extension: ?string, before: string, after: string, at: string}>
     */
    public function of(string $stack): array
    {
        return $this->memo->get([self::class, $stack], function () use ($stack): array {
            // This leaves the entry that the site's cache is compared with.
            $this->container->get(MiddlewareStackResolver::class)->resolve($stack);
            $stacks = $this->container->get('middlewares')->getArrayCopy();
            $places = $this->places->ofKeys('Configuration/RequestMiddlewares.php', array_map(strval(...), array_keys($stacks)));
            $rows = [];
            $position = 0;
            foreach ($this->ordering->orderByDependencies($stacks[$stack] ?? []) as $identifier => $middleware) {
                $at = $places["$stack $identifier"] ?? array_filter([$this->places->ofClass($middleware['target'] ?? '')]);
                $rows[] = [
                    'position' => ($middleware['disabled'] ?? false) === true ? 'disabled' : ++$position,
                    'identifier' => (string) $identifier,
                    'class' => $middleware['target'] ?? null,
                    'extension' => implode(', changed by ', array_unique(array_filter(array_map($this->places->ownerOf(...), $at)))),
                    'before' => implode(', ', (array) ($stacks[$stack][$identifier]['before'] ?? [])),
                    'after' => implode(', ', (array) ($stacks[$stack][$identifier]['after'] ?? [])),
                    'at' => implode(', ', $at),
                ];
            }
            return $rows;
        });
    }
}
