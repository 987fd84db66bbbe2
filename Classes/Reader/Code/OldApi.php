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
            $isRemoved = self::entryOfType('Breaking', $match) !== null;
            $file = $this->changelogFileOf($match);
            $isOutdated = !$isRemoved && self::isOutdated($match, $file);
            if ($isOutdated || self::isMeant($match, $source, $tree)) {
                continue;
            }
            $isFatal = $isRemoved && !$source->isGuardedAt($match->line) && self::isGone($match->node);
            $key = $file . ($isFatal ? ' fatal' : '');
            $uses[$key] ??= new OldApiUse($source->at($match->line), $match->message, $isRemoved, $isFatal, $file);
        }

        return array_values($uses);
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

    /** TYPO3 14 still has a rule that asks for the arguments which were a stopgap in 13. */
    private static function isOutdated(ScannerMatch $match, string $changelogFile): bool
    {
        return $match->isAboutSignature && (int) basename(dirname($changelogFile)) < InstalledVersion::major();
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

    /** The scanner also flags calls that have only changed, and knows nothing of aliases. */
    private static function isGone(Node $node): bool
    {
        if ($node instanceof Node\Name) {
            return !ClassLocator::exists($node->name);
        }
        if ($node instanceof Node\Stmt\Class_) {
            return $node->extends !== null && self::isGone($node->extends);
        }
        $isMember = $node instanceof Expr\StaticCall || $node instanceof Expr\ClassConstFetch;
        if (!$isMember || !$node->class instanceof Node\Name || !$node->name instanceof Node\Identifier) {
            return false;
        }
        $class = $node->class->name;
        $member = $node->name->name;

        return !ClassLocator::exists($class) || (!method_exists($class, $member) && !defined("$class::$member"));
    }
}
