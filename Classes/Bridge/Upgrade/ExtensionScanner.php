<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Upgrade;

use PhpParser\Node;
use PhpParser\NodeTraverser;
use PhpParser\NodeVisitor\CloningVisitor;
use TYPO3\CMS\Install\Controller\UpgradeController;
use TYPO3\CMS\Install\ExtensionScanner\Php\GeneratorClassesResolver;
use TYPO3\CMS\Install\ExtensionScanner\Php\Matcher;
use TYPO3\CMS\Install\ExtensionScanner\Php\MatcherFactory;

/**
 * The extension scanner of EXT:install, without its weak matches, which are mostly noise.
 *
 * @internal
 */
final class ExtensionScanner
{
    /** These only ever match weakly. */
    private const WEAK = [
        Matcher\ArrayDimensionMatcher::class,
        Matcher\InterfaceMethodChangedMatcher::class,
        Matcher\MethodArgumentDroppedMatcher::class,
        Matcher\MethodArgumentRequiredMatcher::class,
        Matcher\MethodArgumentUnusedMatcher::class,
        Matcher\MethodCallMatcher::class,
        Matcher\PropertyExistsStaticMatcher::class,
        Matcher\PropertyProtectedMatcher::class,
        Matcher\PropertyPublicMatcher::class,
        Matcher\ScalarStringMatcher::class,
    ];

    /** @var list<Matcher\AbstractCoreMatcher>|null never used themselves, since a matcher remembers its file */
    private ?array $prototypes = null;

    /**
     * @param array<Node> $statements with their names resolved; they stay as they are
     * @return list<ScannerMatch>
     */
    public function scan(array $statements): array
    {
        $this->prototypes ??= self::createMatchers();
        $matchers = [];
        foreach ($this->prototypes as $prototype) {
            $matchers[] = clone $prototype;
        }
        $collector = new MatchCollector($matchers);
        // The resolver rewrites the arguments of makeInstance(), and the matchers warn about newer syntax.
        $copy = (new NodeTraverser(new CloningVisitor()))->traverse($statements);
        @(new NodeTraverser(new GeneratorClassesResolver(), $collector))->traverse($copy);

        return $collector->found;
    }

    /** @return list<Matcher\AbstractCoreMatcher> */
    private static function createMatchers(): array
    {
        $wanted = [];
        foreach ((new \ReflectionProperty(UpgradeController::class, 'matchers'))->getDefaultValue() as $matcher) {
            if (!in_array($matcher['class'], self::WEAK, true)) {
                $wanted[] = $matcher;
            }
        }

        /** @var list<Matcher\AbstractCoreMatcher> */
        return (new MatcherFactory())->createAll($wanted);
    }
}
