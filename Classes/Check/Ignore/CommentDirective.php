<?php

declare(strict_types=1);

namespace DevMcp\Check\Ignore;

use DevMcp\Check\Finding;
use DevMcp\Context\Location;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Source;

/**
 * One code of a comment such as `# devmcp-ignore label-missing, file-missing -- the reason`.
 *
 * After code, the comment is meant for its own line. On a line of its own, it is meant for the next line of code.
 * A finding without a line can be silenced from anywhere in its file.
 *
 * @internal
 */
final readonly class CommentDirective implements Directive
{
    private const WORD = 'devmcp-ignore';

    /** It begins a line of the comment, so a sentence that only mentions it is no directive. */
    private const PATTERN = '~^(?:<f:comment>|<!--|[\s#/*@-]|\xEF\xBB\xBF)*+' . self::WORD
        . '(?:-next-line|-line)?\b:?(?<rest>.*)~i';

    /** A word without a hyphen, unless it stands alone, begins the reason. */
    private const CODES = '/^\s*\w+(?:-\w+)*(?:[\s,]+\w+(?:-\w+)+|\s*,\s*\w+\b(?!\s+\w))*/';

    private function __construct(
        private string $code,
        private Location $at,
        private int $line,
        private int $lastLine,
    ) {}

    /** @return list<self> */
    public static function allIn(Source $source): array
    {
        if ($source->language === null || stripos($source->text(), self::WORD) === false) {
            return [];
        }
        $directives = [];
        foreach ($source->nodes(Comment::class) as $comment) {
            foreach (explode("\n", $comment->text) as $index => $text) {
                if (preg_match(self::PATTERN, $text, $match) !== 1) {
                    continue;
                }
                [$line, $lastLine] = self::linesMeantBy($comment, $source);
                foreach (self::codesIn($match['rest']) as $code) {
                    $directives[] = new self($code, $source->at($comment->line + $index), $line, $lastLine);
                }
            }
        }

        return $directives;
    }

    public function code(): string
    {
        return $this->code;
    }

    public function location(): Location
    {
        return $this->at;
    }

    public function covers(Finding $finding): bool
    {
        if ($finding->at?->name !== $this->at->name) {
            return false;
        }
        $line = $finding->at->line;

        return $line === null || ($this->line <= $line && $line <= $this->lastLine);
    }

    public function reachesBeyondItsFile(): bool
    {
        return false;
    }

    /** @return list<string> one empty code if it names none */
    private static function codesIn(string $text): array
    {
        preg_match(self::CODES, strtolower($text), $codes);

        return array_values(array_unique(preg_split('/[\s,]+/', trim($codes[0] ?? '')) ?: []));
    }

    /** @return array{int, int} the first and the last line */
    private static function linesMeantBy(Comment $comment, Source $source): array
    {
        $first = $comment->followsCode ? $comment->line : self::nextLineOfCode($comment, $source);
        $last = $first;
        foreach ($source->nodes(Unbreakable::class) as $stretch) {
            if ($stretch->line <= $last && $first <= $stretch->lastLine) {
                $first = min($first, $stretch->line);
                $last = max($last, $stretch->lastLine);
            }
        }

        // Code may follow a comment on the line where that ends.
        return [min($first, $comment->lastLine()), $last];
    }

    private static function nextLineOfCode(Comment $after, Source $source): int
    {
        $lines = explode("\n", $source->text());
        $ends = [];
        foreach ($source->nodes(Comment::class) as $comment) {
            if (!$comment->followsCode) {
                $ends[$comment->line] = $comment->lastLine();
            }
        }
        $line = $after->lastLine() + 1;
        while (isset($lines[$line - 1]) && (isset($ends[$line]) || trim($lines[$line - 1]) === '')) {
            $line = ($ends[$line] ?? $line) + 1;
        }

        return $line;
    }
}
