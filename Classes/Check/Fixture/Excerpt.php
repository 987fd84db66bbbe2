<?php

declare(strict_types=1);

namespace DevMcp\Check\Fixture;

/**
 * One step of an example: a heading, and the lines that it writes.
 *
 * @internal
 */
final readonly class Excerpt
{
    /** @param list<int> $reportedLines among the lines of the text, from 1 */
    private function __construct(public string $name, public string $text, public array $reportedLines) {}

    public static function of(Step $step): self
    {
        $path = ltrim($step->target, '/');
        $name = match ($step->action) {
            'delete' => "$path is deleted",
            'edit' => "$path (changed)",
            'sql' => 'In the database',
            'run' => "vendor/bin/typo3 $step->target",
            default => $path,
        };
        $reported = array_values(array_unique(array_filter(array_column($step->marks, 'line'))));

        return new self($name, rtrim(implode("\n", $step->lines), "\n"), $reported);
    }

    /** The text with a row of carets below each line that is reported. */
    public function marked(): string
    {
        $lines = [];
        foreach (explode("\n", $this->text) as $index => $line) {
            $lines[] = $line;
            if (in_array($index + 1, $this->reportedLines, true)) {
                $indent = strspn($line, ' ');
                $lines[] = str_repeat(' ', $indent) . str_repeat('^', max(1, strlen($line) - $indent));
            }
        }

        return implode("\n", $lines);
    }
}
