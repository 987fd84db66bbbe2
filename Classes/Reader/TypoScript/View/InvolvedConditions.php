<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\View;

use DevMcp\Answer\Table;
use DevMcp\Bridge\TypoScript\Trace\Branch;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Reader\TypoScript\Verdict;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Collects the conditions that bear on some paths: those that hold, and those that would change them if they did.
 *
 * @internal
 */
#[Exclude]
final class InvolvedConditions
{
    public const COLUMNS = ['condition', 'holds', 'at', 'note'];

    /** @var array<string, bool> true where all below the path counts too */
    private array $paths = [];

    /** @var array<string, true> */
    private array $constants = [];

    public function __construct(private readonly Compiled $compiled) {}

    public function note(string $path, ?Node $node, bool $withAllBelow): void
    {
        foreach ($this->compiled->writtenUnder as $prefix) {
            $this->paths[$prefix . $path] = $withAllBelow || ($this->paths[$prefix . $path] ?? false);
        }
        $write = $node?->lastWrite();
        $this->paths += array_fill_keys($write->from ?? [], false);
        $this->paths += array_fill_keys($node->inheritedFrom ?? [], false);
        $this->constants += array_fill_keys($write->constants ?? [], true);
    }

    public function table(?int $mostRows = null): Table
    {
        $rows = self::rowsOf($this->compiled, $this->paths);
        if ($this->compiled->constants !== null) {
            $rows = [...self::rowsOf($this->compiled->constants, $this->constants), ...$rows];
        }

        return Table::of(array_slice($rows, 0, $mostRows));
    }

    /**
     * @param array<string, bool> $paths
     * @return list<array<string, mixed>>
     */
    private static function rowsOf(Compiled $compiled, array $paths): array
    {
        if ($compiled->branches() === []) {
            return [];
        }
        $above = self::ancestors($paths);
        $rows = [];
        foreach ($compiled->branches() as $branch) {
            $verdict = $compiled->verdicts[$branch->expression] ?? null;
            if ($verdict !== null && self::bearsOn($branch, $paths, $above)) {
                $rows[$branch->at . $branch->expression] = [
                    'condition' => Verdict::label($branch->expression, $branch->isElse),
                    'holds' => $verdict->holds !== $branch->isElse,
                    'at' => $branch->at,
                    'note' => $verdict->caveat(),
                ];
            }
        }

        return array_values($rows);
    }

    /**
     * Whether the branch names one of the paths, replaces all below a path above them, or names one below them.
     *
     * @param array<string, bool> $paths
     * @param array<string, true> $above
     */
    private static function bearsOn(Branch $branch, array $paths, array $above): bool
    {
        return array_intersect_key($branch->paths, $paths) !== []
            || array_intersect_key(array_filter($branch->paths), $above) !== []
            || array_intersect_key(self::ancestors($branch->paths), array_filter($paths)) !== [];
    }

    /**
     * @param array<string, bool> $paths
     * @return array<string, true>
     */
    private static function ancestors(array $paths): array
    {
        $ancestors = [];
        foreach (array_keys($paths) as $path) {
            $path = (string) $path;
            while (str_contains($path, '.')) {
                $path = substr($path, 0, (int) strrpos($path, '.'));
                if (isset($ancestors[$path])) {
                    break;
                }
                $ancestors[$path] = true;
            }
        }

        return $ancestors;
    }
}
