<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Lean;
use DevMcp\Answer\LeftOut;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Reader\Code\ClassHistory;
use DevMcp\Reader\Code\ClassIndex;
use DevMcp\Reader\Code\ClassNames;
use DevMcp\Reader\Code\ClassReader;
use DevMcp\Reader\Code\DocComment;
use DevMcp\Reader\Code\Outline\Member;
use DevMcp\Reader\Code\Outline\Outline;
use DevMcp\Reader\Knowledge\ChangelogEntry;
use DevMcp\Runtime\Native\Core;

/**
 * Makes the answer of `class_describe`.
 *
 * @internal
 */
final readonly class ClassPresenter
{
    private const MOST_ENTRIES = 4;
    private const LONG_PREAMBLE_BYTES = 300;

    public function __construct(
        private ClassIndex $index,
        private ClassReader $reader,
        private ClassHistory $history,
        private Installation $installation,
    ) {}

    /**
     * @return array<string, mixed>
     * @throws Miss
     */
    public function describe(string $name, ?string $member, bool $isFull): array
    {
        $files = $this->index->find($name);
        $target = $files === [] ? $this->index->aliasTarget($name) : null;
        if ($target !== null && $this->index->find($target) !== []) {
            return ['aliasOf' => $target, ...$this->describe($target, $member, $isFull)];
        }
        $class = self::choose($name, array_keys($files));
        $outline = $class === null ? null : $this->reader->outline($class, $files[$class]);
        if ($outline === null) {
            throw $this->missingClass($name, $member, $isFull);
        }

        return $member === null ? $this->describeClass($outline) : $this->describeMember($outline, $member, $isFull);
    }

    /**
     * Where TYPO3 and a library share a short name, TYPO3's class is meant.
     *
     * @param list<string> $classes
     */
    private static function choose(string $name, array $classes): ?string
    {
        $ofTypo3 = array_filter($classes, static fn(string $class): bool => str_starts_with($class, 'TYPO3'));
        if (count($ofTypo3) === 1) {
            return reset($ofTypo3);
        }
        if (count($classes) > 1) {
            throw (new Miss("Several classes are named $name."))->with(['nearest' => array_slice($classes, 0, 20)]);
        }

        return $classes[0] ?? null;
    }

    private function missingClass(string $name, ?string $member, bool $isFull): Miss
    {
        $isBuiltIn = class_exists($name, false) || interface_exists($name, false);
        $miss = new Miss($isBuiltIn ? "$name is a part of PHP, and has no file." : "No class $name is installed.");

        return $miss->with(['nearest' => $this->index->near($name), ...$this->removal($name, $member, $isFull)]);
    }

    /** @return array<string, mixed> */
    private function describeClass(Outline $outline): array
    {
        $comment = DocComment::of($outline->comment);
        $rows = [];
        foreach ($this->reader->members($outline) as $member) {
            $rows[] = self::memberRow($member, $outline);
        }
        $answer = Lean::of([
            'class' => $outline->class,
            'signature' => Core::shorten($outline->signature, 1000),
            'at' => $this->installation->locate($outline->file, $outline->line),
            'summary' => $comment->summary(500),
            'internal' => $comment->isInternal() ?: null,
            'deprecated' => $comment->deprecation(),
            'changelog' => self::changelog($this->history->entries($outline->class, null)),
        ]);

        return [...$answer, 'members' => Table::of($rows)];
    }

    /** @return array<string, mixed> */
    private static function memberRow(Member $member, Outline $outline): array
    {
        $isMarked = static fn(string $tag): bool => str_contains($member->comment, $tag);

        return [
            'signature' => Core::shorten($member->briefSignature, 400),
            'from' => $member->class === $outline->class ? null : ClassNames::short($member->class),
            'line' => $member->line,
            'marks' => implode(', ', array_filter(['@internal', '@deprecated'], $isMarked)),
        ];
    }

    /** @return array<string, mixed> */
    private function describeMember(Outline $outline, string $name, bool $isFull): array
    {
        $member = $this->reader->member($outline, $name);
        if ($member === null) {
            $names = array_keys($this->reader->members($outline));
            $miss = new Miss("$outline->class has no public or protected member $name.", $name, $names);
            throw $miss->with($this->removal($outline->class, $name, $isFull));
        }
        $comment = DocComment::of($member->comment);
        $classComment = DocComment::of($outline->comment);

        return Lean::of([
            'class' => $member->class,
            'signature' => Core::shorten($member->signature, 2000),
            'at' => $this->installation->locate($member->file, $member->line),
            'summary' => $comment->summary(500),
            'internal' => ($comment->isInternal() || $classComment->isInternal()) ?: null,
            'deprecated' => $comment->deprecation() ?? $classComment->deprecation(),
            'changelog' => self::changelog($this->history->entries($member->class, $member->name)),
        ]);
    }

    /**
     * What the changelog says of a name that is gone.
     *
     * @return array<string, mixed>
     */
    private function removal(string $class, ?string $member, bool $isFull): array
    {
        $all = $this->history->entries($class, $member);
        $migration = (string) $this->history->migrationIn($all);
        $entries = array_slice($all, 0, self::MOST_ENTRIES);
        $name = ltrim($member ?? ClassNames::short($class), '$');
        $shown = $isFull ? $entries : self::aboutIt($entries, $name);
        $preamble = $isFull ? '' : self::preamble($migration, $class, $name);

        return Lean::of([
            'changelog' => self::changelog($shown),
            'migration' => Core::shorten(substr($migration, strlen($preamble)), 2500),
            'leftOut' => LeftOut::text([
                'passing mention' => count($entries) - count($shown),
                'opening paragraph' => substr_count($preamble, "\n\n"),
            ]),
        ]);
    }

    /**
     * If some entries have the name in their title, then only those and the breaking changes.
     *
     * @param list<ChangelogEntry> $entries
     * @return list<ChangelogEntry>
     */
    private static function aboutIt(array $entries, string $name): array
    {
        $isTitled = static fn(ChangelogEntry $entry): bool => self::names($entry->title, $name);
        if (array_filter($entries, $isTitled) === []) {
            return $entries;
        }
        $isAboutIt = static fn(ChangelogEntry $entry): bool => $isTitled($entry) || $entry->type === 'Breaking';

        return array_values(array_filter($entries, $isAboutIt));
    }

    /**
     * The long prose ahead of a first example that shows the old call beside the new one, without the paragraph
     * that introduces the example. Empty if there is no such example. If that begins by importing the class
     * that was asked for, then everything up to its old call.
     */
    private static function preamble(string $migration, string $class, string $name): string
    {
        $prose = strstr($migration, "\n\n    ", before_needle: true);
        $length = (int) strrpos((string) $prose, "\n\n");
        $example = substr($migration, strlen((string) $prose));
        $showsBoth = self::names($example, $name) && preg_match('#// *(after|new)\b#i', $example) === 1;
        if (!$showsBoth || $length < self::LONG_PREAMBLE_BYTES) {
            return '';
        }
        $import = "\n\n    use $class;\n\n";

        return stripos($example, "$import    // Before") === 0 ? $prose . $import : substr($migration, 0, $length + 2);
    }

    private static function names(string $text, string $name): bool
    {
        return preg_match('/\b' . preg_quote($name, '/') . '\b/i', $text) === 1;
    }

    /** @param list<ChangelogEntry> $entries */
    private static function changelog(array $entries): Table
    {
        $rows = [];
        foreach (array_slice($entries, 0, self::MOST_ENTRIES) as $entry) {
            $rows[] = ['title' => $entry->title, 'file' => $entry->file];
        }

        return Table::of($rows);
    }
}
