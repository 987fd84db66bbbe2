<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript;

use DevMcp\Bridge\TypoScript\ConditionResolver;
use DevMcp\Reader\Option\Removal;
use DevMcp\Reader\Option\Removals;
use Symfony\Component\ExpressionLanguage\SyntaxError;

/**
 * Finds the changelog entry that took away a function of a condition.
 *
 * @internal
 */
final readonly class RemovedConditions
{
    private const CALL = '/(?:"[^"]*"|\'[^\']*\')(*SKIP)(*FAIL)|(?<![\w.])([A-Za-z]\w*)\(/';

    public function __construct(private Removals $removals) {}

    public function removalIn(string $expression): ?Removal
    {
        preg_match_all(self::CALL, $expression, $calls);
        foreach ($calls[1] as $function) {
            if (!self::exists($function)) {
                return $this->removals->of($function, [], 'condition');
            }
        }
        return null;
    }

    /** The parser knows the functions, and this way none is called. */
    private static function exists(string $function): bool
    {
        try {
            ConditionResolver::with(['page' => [], 'pageId' => 0])->evaluate("false && $function(1)");
            return true;
        } catch (SyntaxError) {
            return false;
        }
    }
}
