<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Registry;

use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Http\MiddlewareStackResolver;
use TYPO3\CMS\Core\Service\DependencyOrderingService;

/**
 * The middlewares of each stack. Core's resolver gives them reversed, and without the disabled ones.
 *
 * @internal
 */
final readonly class MiddlewareStacks
{
    public function __construct(private ContainerInterface $container, private DependencyOrderingService $ordering) {}

    /** @return list<string> */
    public function names(): array
    {
        return array_map(strval(...), array_keys($this->configuration()));
    }

    /** @return array<DeclaredMiddleware> by identifier */
    public function declared(string $stack): array
    {
        $middlewares = [];
        foreach ($this->configuration()[$stack] ?? [] as $identifier => $middleware) {
            $middlewares[$identifier] = new DeclaredMiddleware(
                identifier: (string) $identifier,
                class: $middleware['target'] ?? null,
                isDisabled: ($middleware['disabled'] ?? false) === true,
                before: array_values((array) ($middleware['before'] ?? [])),
                after: array_values((array) ($middleware['after'] ?? [])),
            );
        }

        return $middlewares;
    }

    /** @return list<DeclaredMiddleware> the outermost first */
    public function ordered(string $stack): array
    {
        $declared = $this->declared($stack);
        $ordered = [];
        foreach (array_keys($this->ordering->orderByDependencies($this->configuration()[$stack] ?? [])) as $name) {
            $ordered[] = $declared[$name];
        }

        return $ordered;
    }

    /** Lets core write its cache entry for the stack. */
    public function warmUp(string $stack): void
    {
        $this->container->get(MiddlewareStackResolver::class)->resolve($stack);
    }

    /** @return array<array<array<string, mixed>>> by stack and identifier */
    private function configuration(): array
    {
        return $this->container->get('middlewares')->getArrayCopy();
    }
}
