<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Bridge\Upgrade\ExtensionScanner;
use DevMcp\Bridge\Upgrade\ScannerMatch;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Reader\Code\Node\Tree;
use DevMcp\Reader\Code\Parser\GuardCollector;
use DevMcp\Reader\Code\Parser\Questions;
use DevMcp\Reader\Knowledge\Changelog;
use DevMcp\Reader\Source\Source;
use DevMcp\Runtime\Native\Core;
use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\NodeTraverser;

/**
 * Finds removed and deprecated API by the rules of the extension scanner.
 *
 * @internal
 */
final class OldApi
{
    /** @var \WeakMap<Tree, list<OldApiUse>> so that a file is scanned once, whoever asks */
    private \WeakMap $scanned;

    public function __construct(
        private readonly ExtensionScanner $scanner,
        private readonly Changelog $changelog,
        private readonly Installation $installation,
    ) {
        $this->scanned = new \WeakMap();
    }

    /** @return list<OldApiUse> the first for each changelog entry, and the first fatal one */
    public function usesIn(Source $source): array
    {
        $tree = $source->nodes(Tree::class)[0];

        return $this->scanned[$tree] ??= $this->scan($source, $tree);
    }

    /** @return list<OldApiUse> */
    private function scan(Source $source, Tree $tree): array
    {
        $uses = [];
        foreach ($this->scanner->scan($tree->statements) as $match) {
            $name = $match->isAboutName ? ApiName::of($match->node) : null;
            $file = $this->changelogFileOf($match);
            $isRemoved = self::isRemoved($match, $name, $file);
            $isSound = !$isRemoved && !self::isDeprecated($match, $file);
            if ($isSound || self::isMeant($match, $source, $tree)) {
                continue;
            }
            $isFatal = $isRemoved && !$source->isGuardedAt($match->line) && self::fails($match, $name, $source);
            $uses[$file . ($isFatal ? ' fatal' : '')] ??= new OldApiUse(
                $source->at($match->line),
                self::describe($match, $name, $isRemoved),
                $isRemoved,
                $isFatal,
                $this->advise($file, $name),
            );
        }

        return array_values($uses);
    }

    /** The scanner's lists lag behind the code in both directions, and know nothing of aliases. */
    private static function isRemoved(ScannerMatch $match, ?ApiName $name, string $changelogFile): bool
    {
        if ($name?->exists !== null) {
            return !$name->exists;
        }
        if (self::entryOfType('Breaking', $match) !== null) {
            return !self::hasFittingArguments($match);
        }

        // What one major version deprecates, the next removes.
        return $name !== null && !self::isOfThisMajor($changelogFile);
    }

    /** Older rules on what still works are outdated, such as that on the arguments which were a stopgap in 13. */
    private static function isDeprecated(ScannerMatch $match, string $changelogFile): bool
    {
        $mayBeOutdated = $match->isAboutSignature || self::entryOfType('Breaking', $match) !== null;

        return self::entryOfType('Deprecation', $match) !== null
            && (!$mayBeOutdated || self::isOfThisMajor($changelogFile));
    }

    private static function isOfThisMajor(string $changelogFile): bool
    {
        return (int) basename(dirname($changelogFile)) >= InstalledVersion::major();
    }

    private static function hasFittingArguments(ScannerMatch $match): bool
    {
        $call = $match->node;
        if (!$match->isAboutSignature || !$call instanceof Expr\StaticCall) {
            return false;
        }
        $name = ApiName::of($call);
        if (!$call->class instanceof Node\Name || $name?->exists !== true) {
            return false;
        }
        $method = new \ReflectionMethod($call->class->name, $name->word);

        return count($call->args) >= $method->getNumberOfRequiredParameters()
            && count($call->args) <= $method->getNumberOfParameters();
    }

    private static function describe(ScannerMatch $match, ?ApiName $name, bool $isRemoved): string
    {
        if ($name !== null) {
            return $name->description . ($isRemoved ? ' was removed.' : ' is deprecated.');
        }
        $verdict = $isRemoved ? 'TYPO3 no longer supports this form.' : 'This form is deprecated.';

        return "$verdict " . rtrim($match->message, '.') . '.';
    }

    private function advise(string $changelogFile, ?ApiName $name): string
    {
        $path = $this->installation->absolute($changelogFile);
        $migration = is_file($path) ? Core::call('changelog.migration', $path) : null;

        return ltrim(Replacement::in((string) $migration, $name->word ?? 'Migration') . " See $changelogFile");
    }

    /** The deprecation has the migration. The later removal is often only a list. */
    private function changelogFileOf(ScannerMatch $match): string
    {
        $entry = self::entryOfType('Deprecation', $match) ?? $match->changelogEntries[0];
        $path = Files::glob($this->changelog->folder(), "/*/$entry")[0] ?? $entry;

        return $this->installation->relative($path);
    }

    private static function entryOfType(string $type, ScannerMatch $match): ?string
    {
        foreach ($match->changelogEntries as $entry) {
            if (str_starts_with($entry, "$type-")) {
                return $entry;
            }
        }

        return null;
    }


    /** Code that asks for a class, or stands in a branch for one version, knows that it uses old API. */
    private static function isMeant(ScannerMatch $match, Source $source, Tree $tree): bool
    {
        if ($match->node instanceof Node\Name && OptionalClasses::excuse($source, $match->node->name, $match->line)) {
            return true;
        }
        if (!$source->isGuardedAt($match->line)) {
            return false;
        }
        $branches = new GuardCollector(new Questions(forVersionsOnly: true));
        (new NodeTraverser($branches))->traverse($tree->statements);
        foreach ($branches->found as $branch) {
            if ($branch->encloses($match->line)) {
                return true;
            }
        }

        return false;
    }

    private static function fails(ScannerMatch $match, ?ApiName $name, Source $source): bool
    {
        $node = $match->node;
        if ($node instanceof Node\Stmt\Class_) {
            return $node->extends !== null && !ClassLocator::exists($node->extends->name);
        }
        if ($name !== null && $node instanceof Expr\ArrayDimFetch) {
            return GlobalObjects::isReliedOn($node, $source);
        }

        if ($node instanceof Node\Name && self::isOnlyComparedWith($node, $source)) {
            return false;
        }

        return ($name ?? ApiName::of($node))?->exists === false;
    }

    /** PHP does not load a class for instanceof, for catch, or for a type that has alternatives. */
    private static function isOnlyComparedWith(Node\Name $class, Source $source): bool
    {
        $compared = [
            ...array_column($source->nodes(Expr\Instanceof_::class), 'class'),
            ...array_column($source->nodes(Node\NullableType::class), 'type'),
            ...array_merge(...array_column($source->nodes(Node\UnionType::class), 'types')),
            ...array_merge(...array_column($source->nodes(Node\Stmt\Catch_::class), 'types')),
        ];
        foreach ($compared as $name) {
            if ($name->getStartFilePos() === $class->getStartFilePos()) {
                return true;
            }
        }

        return false;
    }
}
