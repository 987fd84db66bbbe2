<?php

declare(strict_types=1);

namespace DevMcp\Reader\Value;

use DevMcp\Reader\Code\Node\Tree;
use DevMcp\Reader\Code\Parser\Literal;
use DevMcp\Reader\Source\Node\Text;
use PhpParser\Node\Expr;
use PhpParser\Node\Identifier;
use PhpParser\NodeFinder;

/**
 * A call that adds fields to the forms or to a palette of a table, as far as its arguments are written out.
 *
 * @internal
 */
final readonly class FormAddition
{
    private const PARAMETERS = [
        'addToAllTCAtypes' => ['table', 'newFieldsString', 'typeList', 'position'],
        'addFieldsToPalette' => ['table', 'palette', 'addFields', 'insertionPosition'],
    ];

    private function __construct(public string $table, public ?Text $types, public ?Text $position) {}

    /** @return iterable<self> */
    public static function allIn(Tree $tree): iterable
    {
        foreach ((new NodeFinder())->findInstanceOf($tree->statements, Expr\StaticCall::class) as $call) {
            $arguments = self::argumentsOf($call);
            if (isset($arguments['table'])) {
                $position = $arguments['position'] ?? $arguments['insertionPosition'] ?? null;
                yield new self($arguments['table']->value, $arguments['typeList'] ?? null, $position);
            }
        }
    }

    /** @return array<string, Text> by the name of the parameter */
    private static function argumentsOf(Expr\StaticCall $call): array
    {
        $method = $call->name instanceof Identifier ? $call->name->name : '';
        if (!isset(self::PARAMETERS[$method]) || $call->isFirstClassCallable()) {
            return [];
        }
        $arguments = [];
        foreach ($call->getArgs() as $index => $argument) {
            $value = Literal::textOf($argument->value);
            if ($value !== null) {
                $name = $argument->name->name ?? self::PARAMETERS[$method][$index] ?? '';
                $arguments[$name] = new Text($value, $argument->value->getStartLine());
            }
        }

        return $arguments;
    }
}
