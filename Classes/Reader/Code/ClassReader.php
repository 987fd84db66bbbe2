<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Knowledge\Changelog;
use DevMcp\Runtime\Native\Core;

/**
 * Describes a class or a member as it is installed, with what the changelog says of it.
 *
 * @internal
 */
final readonly class ClassReader
{
    public function __construct(private ClassIndex $index, private Changelog $changelog, private Installation $installation, private Memo $memo) {}

    /** @return array<string, mixed> */
    public function describe(string $name, ?string $member): array
    {
        $files = $this->index->find($name);
        $target = $files === [] ? $this->index->aliasTarget($name) : null;
        if ($target !== null && $this->index->find($target) !== []) {
            return ['aliasOf' => $target] + $this->describe($target, $member);
        }
        $ofTypo3 = array_filter($files, static fn(string $class): bool => str_starts_with($class, 'TYPO3'), ARRAY_FILTER_USE_KEY);
        $class = (string) array_key_first(count($ofTypo3) === 1 ? $ofTypo3 : $files);
        if (count($files) > 1 && count($ofTypo3) !== 1) {
            throw (new Miss("Several classes are named $name."))->with(['nearest' => array_slice(array_keys($files), 0, 20)]);
        }
        $outline = $files === [] ? null : $this->outline($class, $files[$class]);
        if ($outline === null) {
            $isBuiltIn = class_exists($name, false) || interface_exists($name, false);
            throw (new Miss($isBuiltIn ? "$name is a part of PHP, and has no file." : "No class $name is installed."))->with(['nearest' => $this->index->near($name)] + $this->history($name, $member, isGone: true));
        }
        $answer = $this->memo->get([__METHOD__, $class, $member], fn(): array => $this->answer($class, $files[$class], $outline, $member));

        return isset($answer['names']) ? throw (new Miss("$class has no public or protected member $member.", (string) $member, $answer['names']))->with($this->history($class, $member, isGone: true)) : $answer;
    }

    /** @return array<string, mixed> */
    private function answer(string $class, string $file, Outline $outline, ?string $member): array
    {
        $members = $this->members($class, $file, $outline);
        $comment = DocComment::of($outline->comment);
        if ($member === null) {
            $row = static fn(array $each): array => [
                'signature' => Core::shorten((string) preg_replace('/^public |\bfunction |\\\\?\b(\w+\\\\)+/', '', $each['signature']), 400),
                'from' => $each['class'] === $class ? null : ClassNames::short($each['class']),
                'line' => $each['line'],
                'marks' => implode(', ', array_filter(['@internal', '@deprecated'], static fn(string $tag): bool => str_contains($each['comment'], $tag))),
            ];

            return Lean::of(['class' => $class, 'signature' => Core::shorten($outline->declaration, 1000), 'at' => $this->installation->relative($file) . ":$outline->line"] + self::marks($comment))
                + $this->history($class, null, isGone: false) + ['members' => Table::of(array_map($row, $members))];
        }
        $byName = array_change_key_case($members);
        $found = $members[$member] ?? $byName[strtolower($member)] ?? $members["\$$member"] ?? null;

        return $found === null ? ['names' => array_keys($members)] : Lean::of([
            'class' => $found['class'],
            'signature' => Core::shorten($found['signature'], 2000),
            'at' => $this->installation->relative($found['file']) . ":$found[line]",
            ...array_filter(self::marks(DocComment::of($found['comment']))) + ['summary' => null] + self::marks($comment),
        ]) + $this->history($found['class'], $found['name'], isGone: false);
    }

    /** @return array{summary: ?string, internal: ?true, deprecated: ?string} */
    private static function marks(DocComment $comment): array
    {
        return ['summary' => $comment->summary(500), 'internal' => $comment->isInternal() ?: null, 'deprecated' => $comment->deprecation()];
    }

    /** @return array<string, array{name: string, signature: string, line: int, comment: string, class: string, file: string}> its own first */
    private function members(string $class, string $file, Outline $outline, int $depth = 0): array
    {
        $members = array_map(static fn(array $member): array => $member + ['class' => $class, 'file' => $file], $outline->members);
        foreach ($depth < 12 ? $outline->ancestors : [] as $ancestor) {
            $path = $this->index->find($ancestor)[$ancestor] ?? null;
            $inherited = $path === null ? null : $this->outline($ancestor, $path);
            $members += $inherited === null ? [] : $this->members($ancestor, (string) $path, $inherited, $depth + 1);
        }

        return $members;
    }

    private function outline(string $class, string $file): ?Outline
    {
        return $this->memo->get([__METHOD__, $class], static fn(): ?Outline => Outline::of((string) @file_get_contents($file), $class));
    }

    /** @return array<string, mixed> the entries that spell the name out */
    private function history(string $class, ?string $member, bool $isGone): array
    {
        [$short, $member] = [ClassNames::short($class), ltrim((string) $member, '$')];
        $spelt = '/\b' . preg_quote($member === '' ? $class : $short, '/') . '\b/i';
        $entries = [];
        foreach (str_contains($class, '\\') && !str_starts_with($class, 'TYPO3') ? [] : $this->changelog->search($member === '' ? $short : "$short::$member", 25)['entries'] as $entry) {
            $text = str_replace('\\\\', '\\', (string) @file_get_contents($this->changelog->folder() . "/$entry[file]"));
            array_push($entries, ...preg_match($spelt, $text) === 1 && preg_match('/' . ($member === '' ? '' : '(::|->)\$?' . preg_quote($member, '/') . '\b') . '/i', $text) === 1 ? [$entry] : []);
        }
        // The deprecation tells what to use. The removal is often only a list.
        $why = $isGone ? array_values(array_filter($entries, static fn(array $entry): bool => $entry['type'] === 'Deprecation'))[0] ?? $entries[0] ?? null : null;

        return Lean::of([
            'changelog' => Table::of(array_map(static fn(array $entry): array => ['title' => $entry['title'], 'file' => $entry['file']], array_slice($entries, 0, 4))),
            'migration' => $why === null ? null : Core::shorten((string) Core::call('changelog.migration', $this->changelog->folder() . "/$why[file]"), 2500),
        ]);
    }
}
