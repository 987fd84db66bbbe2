<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript\Flow;

/**
 * What one class does with the arrays that it holds. A node is a variable, a property or a parameter, such as
 * `Class::render#0`, or a part of one, such as `Class::render$conf|file.`.
 *
 * @internal
 */
final class Facts
{
    /** Stand for a key that is computed, and for one that is a number. */
    public const ANY = '*';
    public const NUMBER = '#';

    /** Nodes for an array that code may see which we cannot follow, or that only listeners and processors see. */
    public const ESCAPED = 'escaped';
    public const SHARED = 'shared';

    /** The same as ESCAPED, where core hands the array on and no user function gets it. */
    public const ESCAPED_IN_CORE = 'escaped in core';

    /** The node for an array of which only some readers are known. */
    public const PARTIAL = 'partial';

    public const MARKS = [self::ESCAPED => true, self::ESCAPED_IN_CORE => true, self::SHARED => true];

    /** The node for the properties of a content object, which depend on its type. */
    public const OBJECT = 'object';

    /** @var array<string, array<int|string, array{string, int}>> by node and key, the file and line that read it */
    public array $reads = [];

    /** @var array<string, array<string, true>> by node, the nodes that it is handed to */
    public array $flows = [];

    /** @var array<string, true> */
    public array $methods = [];

    public function read(string $node, string $key, string $file, int $line): void
    {
        $this->reads[$node][$key] ??= [$file, $line];
    }

    public function hand(string $node, string ...$targets): void
    {
        foreach ($targets as $target) {
            $this->flows[$node][$target] = true;
        }
    }
}
