<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript;

use TYPO3\CMS\Core\ExpressionLanguage\Resolver;
use TYPO3\CMS\Core\TypoScript\IncludeTree\Visitor\IncludeTreeConditionMatcherVisitor;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Takes the resolver out of core's matcher of conditions. The matcher itself would hide a syntax error in the log.
 *
 * @internal
 */
final class ConditionResolver
{
    /** @param array<string, mixed> $variables */
    public static function with(array $variables): Resolver
    {
        $matcher = GeneralUtility::makeInstance(IncludeTreeConditionMatcherVisitor::class);
        $matcher->initializeExpressionMatcherWithVariables($variables);

        return (new \ReflectionProperty($matcher, 'resolver'))->getValue($matcher);
    }
}
