<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Context\Memo;
use DevMcp\Reader\TypoScript\Source\Sources;
use DevMcp\Reader\TypoScript\Source\UnwatchedFolders;
use DevMcp\Reader\TypoScript\Trace\Tracer;
use DevMcp\Reader\TypoScript\Trace\TracingAstBuilder;
use Psr\EventDispatcher\EventDispatcherInterface;

/**
 * Compiles once for each combination of texts, constants and verdicts, so pages that agree on these share a result.
 *
 * @internal
 */
final readonly class Compiler
{
    public function __construct(private Memo $memo, private EventDispatcherInterface $events) {}

    /**
     * @param Compiled|null $constants null when the constants themselves are compiled
     */
    public function compile(Sources $sources, Conditions $conditions, ?Compiled $constants): Compiled
    {
        [$expressions, , $fingerprint] = $this->memo->get(
            ['conditions', $sources->key],
            static fn(): array => [Tracer::expressionsIn($sources->tree()), $folders = UnwatchedFolders::of($sources), UnwatchedFolders::fingerprint($folders)],
            static fn(array $kept): bool => UnwatchedFolders::fingerprint($kept[1]) === $kept[2],
        );
        $flat = null;
        $verdicts = $conditions->judge($expressions, static function (string $name) use ($constants, &$flat): ?string {
            return ($flat ??= $constants?->flat() ?? [])[$name] ?? null;
        });
        $holds = array_map(static fn(Verdict $verdict): bool => $verdict->holds, $verdicts);
        $key = ['compiled', $sources->key, $fingerprint, $holds, $constants?->hashOfFlat()];
        $compiled = $this->memo->get($key, fn(): Compiled => $this->trace($sources, $holds, $constants));
        $compiled->key = hash('xxh3', serialize($key));
        $compiled->verdicts = $verdicts;
        $compiled->constants = $constants;
        return $compiled;
    }

    /**
     * @param array<string, bool> $holds
     */
    private function trace(Sources $sources, array $holds, ?Compiled $constants): Compiled
    {
        // The collector would walk the growing tree again and again.
        gc_disable();
        $builder = new TracingAstBuilder($this->events, $constants?->flat() ?? []);
        $tracer = new Tracer($sources, $builder, static fn(string $expression): bool => $holds[$expression] ?? false);
        $tracer->walk($sources->tree());
        $removed = $builder->history;
        $pack = $this->memo->packer();
        $root = Node::ofAst($builder->ast, static function (string $path) use ($builder, &$removed): array {
            unset($removed[$path]);
            return $builder->history[$path] ?? [];
        }, $pack);
        $compiled = new Compiled($root, $tracer->branches, $pack($removed) ?? $removed, serialize($constants === null ? $builder->ast->flatten() : []));
        $compiled->slips = $pack($builder->slips) ?? $builder->slips;

        return $compiled;
    }
}
