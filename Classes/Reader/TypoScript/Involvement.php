<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

/**
 * Collects the conditions that bear on some paths: those that hold, and those that would change them if they did.
 *
 * @internal
 */
final class Involvement
{
    /** @var array<string, bool> true where all below the path counts too */
    private array $paths = [];

    /** @var array<string, true> */
    private array $constants = [];

    public function __construct(private readonly Compiled $compiled) {}

    public function note(string $path, ?Node $node, bool $withBranch): void
    {
        foreach ($this->compiled->writtenUnder as $prefix) {
            $this->paths[$prefix . $path] = $withBranch || ($this->paths[$prefix . $path] ?? false);
        }
        $this->paths += array_fill_keys([...$node?->lastWrite()->from ?? [], ...$node->inheritedFrom ?? []], false);
        $this->constants += array_fill_keys($node?->lastWrite()->constants ?? [], true);
    }

    /**
     * @return list<array{condition: string, holds: bool, at: string, note: ?string}>
     */
    public function conditions(): array
    {
        $own = $this->of($this->compiled, $this->paths);
        return [...$this->compiled->constants === null ? [] : $this->of($this->compiled->constants, $this->constants), ...$own];
    }

    /**
     * @param array<string, bool> $paths
     * @return list<array{condition: string, holds: bool, at: string, note: ?string}>
     */
    private function of(Compiled $compiled, array $paths): array
    {
        $rows = [];
        $above = $compiled->branches === [] ? [] : self::ancestors($paths);
        foreach ($compiled->branches as $branch) {
            $bears = array_intersect_key($branch['paths'], $paths) !== []
                || array_intersect_key(array_filter($branch['paths']), $above) !== []
                || array_intersect_key(self::ancestors($branch['paths']), array_filter($paths)) !== [];
            $verdict = $compiled->verdicts[$branch['expression']] ?? null;
            if ($bears && $verdict !== null) {
                $rows[$branch['at'] . $branch['expression']] = [
                    'condition' => Verdict::label($branch['expression'], $branch['isElse']),
                    'holds' => $verdict->holds !== $branch['isElse'],
                    'at' => $branch['at'],
                    'note' => $verdict->caveat(),
                ];
            }
        }
        return array_values($rows);
    }

    /**
     * @param array<string, bool> $paths
     * @return array<string, true>
     */
    private static function ancestors(array $paths): array
    {
        $ancestors = [];
        foreach (array_keys($paths) as $path) {
            for ($path = (string) $path; ($dot = strrpos($path, '.')) !== false && !isset($ancestors[$path = substr($path, 0, $dot)]);) {
                $ancestors[$path] = true;
            }
        }
        return $ancestors;
    }
}
