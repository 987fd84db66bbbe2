<?php

declare(strict_types=1);

namespace DevMcp\Tool\Registry;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Registry\Middleware;
use DevMcp\Reader\Registry\Middlewares;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class MiddlewareStackTool extends BuiltInTool
{
    public function __construct(private Middlewares $middlewares, private SiteCache $siteCache) {}

    public static function definition(): Definition
    {
        return new Definition(
            'middleware_stack',
            'PSR-15 middlewares in execution order with merged before and after, disabled ones too.',
            [
                'stack' => Argument::choice(['frontend', 'backend', 'core']),
                'search' => Argument::text('In identifier, class or extension; adds file and line'),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'stack' => Field::text('The stack, `frontend` by default.'),
                'middlewares' => Field::table(
                    'The outermost first. Without `search`, `before` and `after` name running middlewares by their '
                        . 'position.',
                    ['position', 'identifier', 'class', 'extension', 'before', 'after', 'at'],
                ),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $stack = $arguments->text('stack') ?? 'frontend';
        $isSearch = $arguments->text('search') !== null;
        $answer = [
            'stack' => $stack,
            'middlewares' => $isSearch ? $this->search($stack, $arguments) : $this->all($stack),
            'staleCache' => $this->siteCache->warning(SiteCache::MIDDLEWARES . $stack),
        ];

        return Paging::fit($answer, ['middlewares'], $arguments);
    }

    private function all(string $stack): Table
    {
        $middlewares = $this->middlewares->of($stack);
        $positions = [];
        foreach ($middlewares as $middleware) {
            $positions[$middleware->declared->identifier] = $middleware->position;
        }
        $rows = [];
        foreach ($middlewares as $middleware) {
            $rows[] = self::row($middleware, $positions);
        }

        return Table::of($rows);
    }

    private function search(string $stack, Arguments $arguments): Table
    {
        $identifiers = [];
        $rows = [];
        foreach ($this->middlewares->of($stack) as $middleware) {
            $declared = $middleware->declared;
            $identifiers[] = $declared->identifier;
            if ($arguments->occursIn('search', $declared->identifier, $declared->class, self::origin($middleware))) {
                $rows[] = [...self::row($middleware, []), 'at' => implode(', ', $middleware->places)];
            }
        }
        if ($rows === []) {
            $search = (string) $arguments->text('search');
            throw new Miss("No middleware of the $stack stack matches \"$search\".", $search, $identifiers);
        }

        return Table::of($rows);
    }

    /**
     * @param array<int|null> $positions what to show in place of a neighbour's identifier
     * @return array<string, mixed>
     */
    private static function row(Middleware $middleware, array $positions): array
    {
        $shorten = static fn(string $identifier): int|string => $positions[$identifier] ?? $identifier;

        return [
            'position' => $middleware->position ?? 'disabled',
            'identifier' => $middleware->declared->identifier,
            'class' => $middleware->declared->class,
            'extension' => self::origin($middleware),
            'before' => implode(', ', array_map($shorten, $middleware->declared->before)),
            'after' => implode(', ', array_map($shorten, $middleware->declared->after)),
        ];
    }

    private static function origin(Middleware $middleware): string
    {
        return implode(', changed by ', $middleware->extensions);
    }
}
