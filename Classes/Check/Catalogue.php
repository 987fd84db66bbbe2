<?php

declare(strict_types=1);

namespace DevMcp\Check;

use DevMcp\Context\Files;

/**
 * All rules, found by their place: `Rule/<Subject>/<Name>.php`. It needs neither TYPO3 nor the native library.
 *
 * @internal
 */
final class Catalogue
{
    /** @var array<class-string<Rule>, RuleDefinition>|null */
    private static ?array $definitions = null;

    /** @return array<class-string<Rule>, RuleDefinition> ordered by code */
    public static function definitions(): array
    {
        if (self::$definitions === null) {
            $definitions = [];
            foreach (Files::glob(__DIR__, '/Rule/*/*.php') as $file) {
                $class = Rule::class . '\\' . basename(dirname($file)) . '\\' . basename($file, '.php');
                if (is_subclass_of($class, Rule::class)) {
                    $definitions[$class] = $class::definition();
                }
            }
            uasort($definitions, static fn(RuleDefinition $a, RuleDefinition $b): int => strcmp($a->code, $b->code));
            self::$definitions = $definitions;
        }

        return self::$definitions;
    }

    /** @return list<string> */
    public static function codes(): array
    {
        return array_column(self::definitions(), 'code');
    }
}
