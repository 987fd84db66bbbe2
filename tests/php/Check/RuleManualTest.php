<?php

declare(strict_types=1);

namespace DevMcp\Tests\Check;

use DevMcp\Check\Catalogue;
use DevMcp\Check\Fixture\Excerpt;
use DevMcp\Check\Fixture\Explanation;
use DevMcp\Check\Level;
use PHPUnit\Framework\TestCase;

/** Writes docs/rules.md from the rules and their fixtures. In CI it only compares. */
final class RuleManualTest extends TestCase
{
    private const INTRODUCTION = <<<'TEXT'
        # Rules

        These are the mistakes that [`devmcp check` and `project_check`](checks.md) find. `devmcp rules CODE` shows the same
        explanation in a terminal. The level is the highest that a rule gives: where a finding may be meant, it is a warning.

        The examples are cases that the tests run on a real site. Their paths lie in its site package, apart from `config/` and
        `devmcp.yaml`, and carets mark the line that is reported. `scripts/test --quick` writes this page from the rules.

        | Code | Group | Level | Finds |
        |---|---|---|---|
        TEXT;

    public function testTheManualDescribesTodaysRules(): void
    {
        $file = dirname(__DIR__, 3) . '/docs/rules.md';
        $explanations = array_map(Explanation::of(...), array_keys(Catalogue::definitions()));
        $text = implode("\n", [self::INTRODUCTION, ...array_map(self::row(...), $explanations), ''])
            . implode('', array_map(self::section(...), $explanations));
        if (!getenv('CI')) {
            file_put_contents($file, $text);
        }

        self::assertStringEqualsFile($file, $text, 'Run scripts/test --quick, and commit docs/rules.md.');
    }

    public function testEachRuleHasItsOwnCodeAndExplainsItself(): void
    {
        self::assertSame(array_unique(Catalogue::codes()), Catalogue::codes());
        foreach (Catalogue::definitions() as $class => $rule) {
            self::assertMatchesRegularExpression('/^[a-z]+(-[a-z]+)*$/D', $rule->code);
            self::assertStringEndsWith('.', $rule->summary, $rule->code);
            self::assertStringEndsWith('.', $rule->reason, $rule->code);
            self::assertSame(['wrong', 'right'], array_keys(Explanation::of($class)->examples), "$rule->code needs a fixture.");
            $needsServices = (new \ReflectionClass($class))->getConstructor()?->getNumberOfRequiredParameters() > 0;
            self::assertFalse($needsServices && !$rule->needsBoot, "$rule->code gets no services without a boot.");
        }
    }

    public function testEveryReleasedCodeIsStillThere(): void
    {
        $released = preg_split('/\s+/', trim(file_get_contents(__DIR__ . '/released-codes.txt')));

        self::assertSame([], array_values(array_diff($released, Catalogue::codes())));
    }

    private static function row(Explanation $explanation): string
    {
        $rule = $explanation->rule;

        return "| [`$rule->code`](#$rule->code) | `{$rule->group->value}` | {$rule->level->value} | " . strtr(self::prose($rule->summary), ['|' => '\|']) . ' |';
    }

    private static function section(Explanation $explanation): string
    {
        $rule = $explanation->rule;
        $traits = ($rule->level === Level::Error ? 'An error' : 'A warning') . " of the group `{$rule->group->value}`."
            . ($rule->needsBoot ? '' : ' It also runs while TYPO3 does not boot.');
        $paragraphs = ["\n## $rule->code", wordwrap(self::prose("$rule->summary $rule->reason"), 120), $traits];
        foreach ($explanation->examples as $verdict => $example) {
            $paragraphs[] = '**' . ucfirst($verdict) . ':** ' . self::prose($example->title);
            $show = static fn(Excerpt $excerpt) => rtrim("--- $excerpt->name\n{$excerpt->marked()}");
            if ($example->excerpts !== []) {
                $paragraphs[] = "```text\n" . implode("\n", array_map($show, $example->excerpts)) . "\n```";
            }
        }

        return implode("\n\n", $paragraphs) . "\n";
    }

    /** Outside of backticks, Markdown would take a tag for HTML. */
    private static function prose(string $text): string
    {
        return preg_replace('/`[^`]*`(*SKIP)(*FAIL)|</', '&lt;', $text);
    }
}
