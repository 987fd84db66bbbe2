<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Lean;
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
use DevMcp\Runtime\Native\Core;

/**
 * Makes the answer of `class_describe`.
 *
 * @internal
 */
final readonly class ClassPresenter
{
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
    public function describe(string $name, ?string $member): array
    {
        $files = $this->index->find($name);
        $target = $files === [] ? $this->index->aliasTarget($name) : null;
        if ($target !== null && $this->index->find($target) !== []) {
            return ['aliasOf' => $target, ...$this->describe($target, $member)];
        }
        $class = self::choose($name, array_keys($files));
        $outline = $class === null ? null : $this->reader->outline($class, $files[$class]);
        if ($outline === null) {
            throw $this->missingClass($name, $member);
        }

        return $member === null ? $this->describeClass($outline) : $this->describeMember($outline, $member);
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

    private function missingClass(string $name, ?string $member): Miss
    {
        $isBuiltIn = class_exists($name, false) || interface_exists($name, false);
        $miss = new Miss($isBuiltIn ? "$name is a part of PHP, and has no file." : "No class $name is installed.");

        return $miss->with(['nearest' => $this->index->near($name), ...$this->changelog($name, $member, isGone: true)]);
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
            ...$this->changelog($outline->class, null, isGone: false),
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
    private function describeMember(Outline $outline, string $name): array
    {
        $member = $this->reader->member($outline, $name);
        if ($member === null) {
            $names = array_keys($this->reader->members($outline));
            $miss = new Miss("$outline->class has no public or protected member $name.", $name, $names);
            throw $miss->with($this->changelog($outline->class, $name, isGone: true));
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
            ...$this->changelog($member->class, $member->name, isGone: false),
        ]);
    }

    /** @return array<string, mixed> */
    private function changelog(string $class, ?string $member, bool $isGone): array
    {
        $entries = $this->history->entries($class, $member);
        $rows = [];
        foreach (array_slice($entries, 0, 4) as $entry) {
            $rows[] = ['title' => $entry->title, 'file' => $entry->file];
        }
        $migration = $isGone ? $this->history->migrationIn($entries) : null;

        return Lean::of(['changelog' => Table::of($rows), 'migration' => Core::shorten((string) $migration, 2500)]);
    }
}
