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
            'The PSR-15 middlewares in execution order, with their merged before and after, and the disabled ones.',
            [
                'stack' => Argument::choice(['frontend', 'backend', 'core']),
                'search' => Argument::text('Part of an identifier, class or extension; adds file and line'),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'stack' => Field::text('The stack, `frontend` by default.'),
                'middlewares' => Field::table('The outermost first. Without `search`, `before` and `after` name running middlewares by their position.'),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $stack = $arguments->text('stack') ?? 'frontend';
        $all = $this->middlewares->of($stack);
        $rows = array_filter($all, static fn(array $row): bool => $arguments->occursIn('search', $row['identifier'], $row['class'], $row['extension']));
        if (($search = $arguments->text('search')) === null) {
            $positions = array_filter(array_column($all, 'position', 'identifier'), is_int(...));
            $short = static fn(string $names): string => implode(', ', array_map(static fn(string $name): int|string => $positions[$name] ?? $name, explode(', ', $names)));
            $rows = array_map(static fn(array $row): array => [...$row, 'before' => $short($row['before']), 'after' => $short($row['after']), 'at' => null], $rows);
        } elseif ($rows === []) {
            throw new Miss("No middleware of the $stack stack matches \"$search\".", $search, array_column($all, 'identifier'));
        }
        $answer = ['stack' => $stack, 'middlewares' => Table::of($rows), 'staleCache' => $this->siteCache->warning(SiteCache::MIDDLEWARES . $stack)];
        return Paging::fit($answer, ['middlewares'], $arguments);
    }
}
