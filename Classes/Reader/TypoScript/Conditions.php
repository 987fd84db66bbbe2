<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use Symfony\Component\ExpressionLanguage\SyntaxError;
use TYPO3\CMS\Core\ExpressionLanguage\Resolver;
use TYPO3\CMS\Core\TypoScript\IncludeTree\Visitor\IncludeTreeConditionMatcherVisitor;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Judges conditions with core's matcher. This happens on every call, since a verdict can rest on anything.
 *
 * @internal
 */
final class Conditions
{
    private ?Resolver $resolver = null;

    /**
     * @param \Closure(): array<string, mixed> $variables
     */
    public function __construct(private readonly \Closure $variables) {}

    /**
     * @param list<string> $expressions
     * @param \Closure(string): ?string $constant
     * @return array<string, Verdict>
     */
    public function judge(array $expressions, \Closure $constant): array
    {
        $verdicts = [];
        foreach ($expressions as $written) {
            $expression = (string) preg_replace_callback('/{\$(.[^}]*)}/', static fn(array $match): string => $constant($match[1]) ?? $match[0], $written);
            $resolver = $this->resolver ??= $this->createResolver();
            try {
                $verdicts[$written] = new Verdict($expression, (bool) @$resolver->evaluate($expression));
            } catch (SyntaxError $error) {
                $verdicts[$written] = new Verdict($expression, false, 'Cannot be parsed, so it counts as false: ' . self::withoutConstants($error, $expression, $written));
            } catch (\Throwable $error) {
                $verdicts[$written] = new Verdict($expression, false, 'Throws, which fails the request, and counts as false here: ' . self::withoutConstants($error, $expression, $written));
            }
        }
        return $verdicts;
    }

    /**
     * A message quotes the expression and single tokens of it, and a constant in it may be a secret.
     */
    private static function withoutConstants(\Throwable $error, string $expression, string $written): string
    {
        $hide = static fn(array $quote): string => str_contains($expression, $quote[1]) && !str_contains($written, $quote[1]) ? '(from a constant)' : $quote[0];
        return (string) preg_replace_callback('/"([^"]*)"/', $hide, str_replace($expression, $written, $error->getMessage()));
    }

    /**
     * The visitor itself would hide a syntax error in the log.
     */
    private function createResolver(): Resolver
    {
        $matcher = GeneralUtility::makeInstance(IncludeTreeConditionMatcherVisitor::class);
        $matcher->initializeExpressionMatcherWithVariables(($this->variables)());
        return (new \ReflectionProperty($matcher, 'resolver'))->getValue($matcher);
    }
}
