<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Source\File;
use Psr\Container\ContainerInterface;

/**
 * Core orders a middleware next to one that does not exist without a word.
 *
 * @internal
 */
final readonly class MiddlewareOrder implements Check
{
    public function __construct(private ContainerInterface $container) {}

    public function name(): string
    {
        return 'modules';
    }

    public function run(Scope $scope): iterable
    {
        foreach (array_filter($scope->files('php'), static fn(File $file): bool => str_ends_with($file->path, '/Configuration/RequestMiddlewares.php')) as $file) {
            foreach ((array) $this->container->get('middlewares') as $middlewares) {
                foreach (array_filter($middlewares, static fn(string $name): bool => $file->placeOf($name) !== $file->name, ARRAY_FILTER_USE_KEY) as $name => $middleware) {
                    foreach (array_diff([...(array) ($middleware['before'] ?? []), ...(array) ($middleware['after'] ?? [])], array_keys($middlewares)) as $neighbour) {
                        $fix = Nearest::suggest($neighbour, array_keys($middlewares), 'middleware_stack lists them.');
                        yield from $file->placeOf($neighbour) === $file->name ? [] : [Finding::warning('middleware-order', $file->placeOf($neighbour), "$name is placed next to $neighbour, which is not in its stack.", $fix)];
                    }
                }
            }
        }
    }
}
