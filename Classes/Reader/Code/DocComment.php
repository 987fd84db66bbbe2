<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Runtime\Native\Core;

/**
 * What the comment above a class says.
 *
 * @internal
 */
final readonly class DocComment
{
    private function __construct(private string $text) {}

    public static function ofClassIn(string $file): self
    {
        $pattern = '~/\*\*((?:(?!\*/).)*+)\*/\s*(?:\#\[[^\n]*\s*)*(?:(?:final|readonly|abstract)\s+)*(?:class|interface)\s~s';
        preg_match($pattern, (string) @file_get_contents($file), $match);
        return self::of($match[1] ?? '');
    }

    public static function of(string $comment): self
    {
        return new self(trim((string) preg_replace('~\A/\*\*|\*/\z|^[ \t]*\*?(?!/) ?|\r~m', '', $comment)));
    }

    public function isInternal(): bool
    {
        return preg_match('/^\s*@internal\b/m', $this->text) === 1;
    }

    public function summary(int $bytes): ?string
    {
        return self::line((preg_split('/\n\s*\n|^@|^```/m', $this->text, 2) ?: [''])[0], $bytes);
    }

    public function deprecation(): ?string
    {
        return preg_match('/^@deprecated\b(.*?)(?=^@|\n\n|\z)/ms', $this->text, $match) === 1 ? self::line($match[1], 300) ?? 'Deprecated.' : null;
    }

    private static function line(string $text, int $bytes): ?string
    {
        return Core::shorten(trim((string) preg_replace('/\s+/', ' ', $text)), $bytes) ?: null;
    }
}
