<?php

declare(strict_types=1);

namespace DevMcp\Check\Fixture;

use DevMcp\Check\Rule;

/**
 * Reads the file `<Rule>.fixture` that lies beside each rule. The tests run its cases, and its first wrong and its
 * first right case are the rule's examples. CONTRIBUTING.md explains the format.
 *
 * @internal
 */
final class Fixture
{
    private const CASE = '/^=== (?<verdict>wrong|right)(?: on (?<major>\d+))?: (?<title>.+)$/D';
    private const STEP = '/^--- (?:(?<action>append|edit|delete|sql|run)\b ?)?(?<target>.*)$/D';
    private const MARK = '/^\s*\^\^\^ (?<level>error|warning)'
        . '(?: (?<inFile>in this file)| at (?<at>\S+))?(?:: (?<texts>.+))?$/D';

    /** @var list<FixtureCase> */
    private array $cases = [];

    private ?FixtureCase $case = null;

    private ?Step $step = null;

    /**
     * @param class-string<Rule> $rule
     * @return list<FixtureCase> none if the rule has no fixture
     */
    public static function of(string $rule): array
    {
        $file = substr((string) (new \ReflectionClass($rule))->getFileName(), 0, -strlen('php')) . 'fixture';

        return is_file($file) ? self::parse((string) file_get_contents($file), basename($file)) : [];
    }

    /** @return list<FixtureCase> */
    public static function parse(string $text, string $name): array
    {
        $fixture = new self();
        foreach (preg_split('/\r?\n/', (string) preg_replace('/^\xEF\xBB\xBF/', '', $text)) ?: [] as $index => $line) {
            if (!$fixture->take($line)) {
                $number = $index + 1;

                throw new \UnexpectedValueException("Line $number of $name cannot stand there: $line");
            }
        }

        return $fixture->cases;
    }

    /** @return bool false for a line that is misspelt or out of place */
    private function take(string $line): bool
    {
        if (preg_match(self::CASE, $line, $head, PREG_UNMATCHED_AS_NULL) === 1) {
            $major = $head['major'] === null ? null : (int) $head['major'];
            $this->cases[] = $this->case = new FixtureCase($head['title'], $head['verdict'] === 'wrong', $major);
            $this->step = null;

            return true;
        }
        if ($this->case !== null && preg_match(self::STEP, $line, $head, PREG_UNMATCHED_AS_NULL) === 1) {
            $this->case->steps[] = $this->step = new Step($head['action'] ?? 'write', $head['target']);

            return true;
        }
        if ($this->step === null) {
            return trim($line) === '';
        }
        if (preg_match(self::MARK, $line, $mark, PREG_UNMATCHED_AS_NULL) === 1) {
            $isOnLine = $mark['inFile'] === null && $mark['at'] === null;
            $above = $isOnLine ? count($this->step->lines) : null;
            $texts = $mark['texts'] === null ? [] : explode(' … ', $mark['texts']);
            $this->step->marks[] = new Mark($mark['level'], $above, $mark['at'], $texts);

            return true;
        }
        $this->step->lines[] = $line;

        return preg_match('/^(=== |\s*\^\^\^)/', $line) !== 1;
    }
}
