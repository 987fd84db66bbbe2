<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Source;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Runtime\Native\Core;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class CommitMessageGuideTool extends BuiltInTool implements WorksWithoutTypo3
{
    public static function withoutTypo3(Installation $installation): self
    {
        return new self();
    }

    public static function definition(): Definition
    {
        return new Definition(
            'commit_message_guide',
            "Checks a commit message by TYPO3's rules, or drafts one.",
            [
                'message' => Argument::longText(6_000),
                'summary' => Argument::text(),
                'keyword' => Argument::text('BUGFIX, FEATURE, TASK, DOCS or SECURITY; !!! first if breaking'),
                'body' => Argument::longText(6_000),
                'issue' => Argument::text(),
                'releases' => Argument::text(),
                'workflow' => Argument::choice(['project', 'core']),
            ],
            [
                'draft' => Field::text('With all corrected that needs no choice.'),
                'diagnostics' => Field::table(
                    'Level, code and message, for what was given.',
                    ['level', 'code', 'message'],
                ),
            ],
            Source::Bundled,
            scope: Permit::Reference,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $given = array_filter($arguments->values, static fn(string $text): bool => trim($text) !== '');
        $review = Core::call('commit.review', (object) $given);

        return ['draft' => $review['draft'], 'diagnostics' => Table::of($review['diagnostics'])];
    }
}
