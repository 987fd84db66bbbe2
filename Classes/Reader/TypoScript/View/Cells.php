<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\View;

use DevMcp\Answer\Secret;
use DevMcp\Bridge\TypoScript\Trace\Write;
use DevMcp\Context\Location;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Runtime\Native\Core;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Words a value and its origin.
 *
 * @internal
 */
#[Exclude]
final readonly class Cells
{
    public function __construct(private Compiled $compiled) {}

    public function value(string $path, Node $node, int $bytes = PHP_INT_MAX): ?string
    {
        return $node->value === null ? null : self::masked($path, $node->value, $node->lastWrite(), $bytes);
    }

    public function at(Node $node): ?Location
    {
        return $node->value === null ? null : $node->lastWrite()?->location();
    }

    public function via(Node $node): ?string
    {
        $write = $node->value === null ? null : $node->lastWrite();
        $steps = [
            ...array_map($this->originOfConstant(...), $write->constants ?? []),
            ...$write->via ?? [],
            $node->inheritedVia,
        ];

        return Core::shorten(implode('; ', array_filter($steps)), 900) ?: null;
    }

    /** The value before the present one, in a few words. */
    public function overrode(string $path, Node $node): ?string
    {
        $older = count($node->history) - 2;
        if ($node->value === null || $older < 0) {
            return null;
        }
        $earlier = $node->history[$older];
        $value = $earlier->value === null ? 'unset' : self::masked($path, $earlier->value, $earlier, 80);
        $at = $earlier->location();
        $isInSameText = $at->line !== null && $at->name === $node->lastWrite()?->location()->name;

        return "$value at " . ($isInSameText ? "line $at->line" : $at) . ($older > 0 ? " (and $older before)" : '');
    }

    public function earlierValue(string $path, Write $write): string
    {
        if ($write->value === null) {
            return '(' . implode(', ', $write->via) . ')';
        }

        return self::masked($path, $write->value, $write, 200);
    }

    private function originOfConstant(string $name): string
    {
        $at = $this->compiled->constants?->root->at($name)?->lastWrite()?->location();

        return $at === null ? "{\$$name} is not defined" : "{\$$name} from $at";
    }

    /** A value is as secret as its own name, or that of a constant in it or a path that it was copied from. */
    private static function masked(string $path, string $value, ?Write $write, int $bytes): string
    {
        foreach ([...$write->constants ?? [], ...$write->from ?? []] as $name) {
            $value = Secret::short($name, $value, PHP_INT_MAX);
        }

        return Secret::short($path, $value, $bytes);
    }
}
