<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Reader\Code\Outline\Declaration;
use DevMcp\Runtime\Native\Core;

/**
 * What the comment above a class or a member says.
 *
 * @internal
 */
final readonly class DocComment
{
    /** The marks that open and close it, the star before each line, and the CR of a CRLF. */
    private const FRAME = '~\A/\*\*|\*/\z|^[ \t]*\*?(?!/) ?|\r~m';

    private function __construct(private string $text) {}

    public static function ofClassIn(string $file): self
    {
        return self::of(Declaration::inFile($file)->statement->comment ?? '');
    }

    public static function of(string $comment): self
    {
        return new self(trim((string) preg_replace(self::FRAME, '', $comment)));
    }

    public function isInternal(): bool
    {
        return preg_match('/^\s*@internal\b/m', $this->text) === 1;
    }

    /** The text before the first empty line, tag or example. */
    public function summary(int $bytes): ?string
    {
        $parts = preg_split('/\n\s*\n|^@|^```/m', $this->text, 2) ?: [''];

        return self::oneLine($parts[0], $bytes);
    }

    /** Null if it is not deprecated. */
    public function deprecation(): ?string
    {
        if (preg_match('/^@deprecated\b(.*?)(?=^@|\n\n|\z)/ms', $this->text, $match) !== 1) {
            return null;
        }

        return self::oneLine($match[1], 300) ?? 'Deprecated.';
    }

    private static function oneLine(string $text, int $bytes): ?string
    {
        return Core::shorten(trim((string) preg_replace('/\s+/', ' ', $text)), $bytes) ?: null;
    }
}
