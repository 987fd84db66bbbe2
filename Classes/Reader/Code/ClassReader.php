<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Outline\Member;
use DevMcp\Reader\Code\Outline\Outline;

/**
 * Reads a class as it is installed, with what it inherits.
 *
 * @internal
 */
final readonly class ClassReader
{
    /** Classes that extend each other are never loaded here, so nothing else would end the walk. */
    private const DEEPEST_ANCESTOR = 12;

    public function __construct(private ClassIndex $index, private Memo $memo) {}

    /** Null if the file does not declare the class. */
    public function outline(string $class, string $file): ?Outline
    {
        return $this->memo->get([__METHOD__, $class], static fn(): ?Outline => Outline::inFile($file, $class));
    }

    /** @return array<string, Member> by name, its own first */
    public function members(Outline $outline): array
    {
        return $this->memo->get([__METHOD__, $outline->class], fn(): array => $this->withInherited($outline, 0));
    }

    /** @param string $name in any letter case; a property with or without its dollar sign */
    public function member(Outline $outline, string $name): ?Member
    {
        $members = $this->members($outline);

        return $members[$name] ?? array_change_key_case($members)[strtolower($name)] ?? $members["\$$name"] ?? null;
    }

    /** @return array<string, Member> */
    private function withInherited(Outline $outline, int $depth): array
    {
        $members = $outline->members;
        if ($depth >= self::DEEPEST_ANCESTOR) {
            return $members;
        }
        foreach ($outline->ancestors as $class) {
            $file = $this->index->find($class)[$class] ?? null;
            $ancestor = $file === null ? null : $this->outline($class, $file);
            if ($ancestor !== null) {
                $members += $this->withInherited($ancestor, $depth + 1);
            }
        }

        return $members;
    }
}
