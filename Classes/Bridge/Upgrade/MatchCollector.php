<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Upgrade;

use PhpParser\Node;
use PhpParser\NodeVisitorAbstract;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Install\ExtensionScanner\Php\Matcher;

/**
 * Shows each node to the scanner's matchers. Their own results tell neither the matcher nor the node.
 *
 * @internal
 */
#[Exclude]
final class MatchCollector extends NodeVisitorAbstract
{
    private const ABOUT_SIGNATURES = [
        Matcher\MethodAnnotationMatcher::class,
        Matcher\MethodArgumentDroppedStaticMatcher::class,
        Matcher\MethodArgumentRequiredStaticMatcher::class,
    ];

    private const ABOUT_NAMES = [
        Matcher\ArrayGlobalMatcher::class,
        Matcher\ClassConstantMatcher::class,
        Matcher\ClassNameMatcher::class,
        Matcher\ConstantMatcher::class,
        Matcher\FunctionCallMatcher::class,
        Matcher\MethodCallStaticMatcher::class,
    ];

    /** @var list<ScannerMatch> */
    public array $found = [];

    /** @param list<Matcher\AbstractCoreMatcher> $matchers */
    public function __construct(private readonly array $matchers) {}

    public function enterNode(Node $node): null
    {
        // Nothing can be known of such a call, and some matchers of TYPO3 13 throw on it.
        if ($node instanceof Node\Expr\MethodCall && $node->name instanceof Node\Expr) {
            return null;
        }
        foreach ($this->matchers as $matcher) {
            $earlier = count($matcher->getMatches());
            $matcher->enterNode($node);
            foreach (array_slice($matcher->getMatches(), $earlier) as $match) {
                if ($match['indicator'] === 'strong' && !self::mayBeAutowired($matcher, $node)) {
                    $this->found[] = new ScannerMatch(
                        $node,
                        $match['line'],
                        $match['message'],
                        array_values($match['restFiles']),
                        in_array($matcher::class, self::ABOUT_SIGNATURES, true),
                        in_array($matcher::class, self::ABOUT_NAMES, true),
                    );
                }
            }
        }

        return null;
    }

    /** The scanner takes makeInstance() for `new`. Without arguments it asks the container, which supplies them. */
    private static function mayBeAutowired(Matcher\AbstractCoreMatcher $matcher, Node $node): bool
    {
        return $matcher instanceof Matcher\ConstructorArgumentMatcher
            && $node instanceof Node\Expr\StaticCall
            && count($node->args) === 1;
    }
}
