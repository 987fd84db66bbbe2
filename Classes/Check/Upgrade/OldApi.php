<?php

declare(strict_types=1);

namespace DevMcp\Check\Upgrade;

use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Knowledge\Changelog;
use DevMcp\Reader\Source\File;
use DevMcp\Runtime\Failure;
use PhpParser\Node\Stmt\If_;
use PhpParser\NodeFinder;
use PhpParser\NodeTraverser;
use PhpParser\NodeVisitor\NameResolver;
use PhpParser\ParserFactory;
use PhpParser\PrettyPrinter\Standard;
use TYPO3\CMS\Install\Controller\UpgradeController;
use TYPO3\CMS\Install\ExtensionScanner\Php\GeneratorClassesResolver;
use TYPO3\CMS\Install\ExtensionScanner\Php\Matcher\InterfaceMethodChangedMatcher;
use TYPO3\CMS\Install\ExtensionScanner\Php\MatcherFactory;

/**
 * Removed and deprecated API, by the rules of core's extension scanner. Its weak matches are mostly noise,
 * and so is what stands in a branch for one version.
 *
 * @internal
 */
final readonly class OldApi implements Check
{
    public function __construct(private Changelog $changelog, private Installation $installation, private Memo $memo) {}

    public function name(): string
    {
        return 'deprecations';
    }

    public function run(Scope $scope): iterable
    {
        if (!class_exists(MatcherFactory::class)) {
            throw new Failure("It needs core's extension scanner: composer require --dev typo3/cms-install");
        }
        $matchers = null;
        foreach ($scope->files('php') as $file) {
            yield from $this->memo->get([self::class, $file->path, $file->text()], function () use ($file, &$matchers): array {
                $matchers ??= (new MatcherFactory())->createAll((new \ReflectionProperty(UpgradeController::class, 'matchers'))->getDefaultValue());

                return [...$this->scan($file, array_map(static fn(object $matcher): object => clone $matcher, $matchers))];
            });
        }
    }

    /**
     * @param array<mixed> $matchers
     * @return iterable<Finding>
     */
    private function scan(File $file, array $matchers): iterable
    {
        try {
            $statements = (new NodeTraverser(new NameResolver()))->traverse((new ParserFactory())->createForHostVersion()->parse($file->text()) ?? []);
        } catch (\PhpParser\Error) {
            return;
        }
        $traverse = static fn(mixed ...$some): array => @(new NodeTraverser(new GeneratorClassesResolver(), ...$some))->traverse($statements);
        try {
            $traverse(...$matchers);
        } catch (\TypeError) {
            // TYPO3 13's matcher for interfaces throws on a method call with a computed name.
            $traverse(...array_filter($matchers, static fn(object $matcher): bool => !$matcher instanceof InterfaceMethodChangedMatcher));
        }
        $reported = [];
        foreach (array_merge(...array_map(static fn(mixed $matcher): array => $matcher->getMatches(), $matchers)) as $match) {
            $isForAnother = static fn(If_ $branch): bool => $branch->getStartLine() <= $match['line'] && $match['line'] <= $branch->getEndLine()
                && preg_match('/version/i', (new Standard())->prettyPrintExpr($branch->cond)) === 1;
            if ($match['indicator'] === 'strong' && array_filter((new NodeFinder())->findInstanceOf($statements, If_::class), $isForAnother) === []) {
                $isRemoved = preg_grep('/^Breaking-/', $match['restFiles']) !== [];
                // The deprecation has the migration; the later removal is often only a list.
                $entry = array_values(preg_grep('/^Deprecation-/', $match['restFiles']) ?: $match['restFiles'])[0];
                $path = Files::glob($this->changelog->folder(), "/*/$entry")[0] ?? $entry;
                // TYPO3 14 still has a rule that asks for the arguments which were a stopgap in 13.
                $isObsolete = !$isRemoved && str_starts_with($match['message'], 'Method "') && (int) basename(dirname($path)) < InstalledVersion::major();
                if ($isObsolete || isset($reported[$entry])) {
                    continue;
                }
                $reported[$entry] = true;
                $message = $match['message'] . ($isRemoved ? ', which was removed or changed.' : ', which is deprecated.');
                $isFatal = $isRemoved && !$file->isGuarded() && self::isGone($match['message']);
                yield Finding::error($isRemoved ? 'api-removed' : 'api-deprecated', $file->at($match['line']), $message, 'See ' . $this->installation->relative($path))->asWarningIf(!$isFatal);
            }
        }
    }

    /** The scanner also flags calls that have only changed, and knows nothing of aliases. */
    private static function isGone(string $message): bool
    {
        return preg_match('/"\\\\?(\w+(?:\\\\\w+)+)(?:(?:::|->)(\w+))?/', $message, $name) === 1
            ? !ClassLocator::exists($name[1]) || (isset($name[2]) && !method_exists($name[1], $name[2]) && !defined("$name[1]::$name[2]"))
            : str_starts_with($message, 'Use of static class method call');
    }
}
