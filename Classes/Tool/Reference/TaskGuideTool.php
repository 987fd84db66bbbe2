<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Source;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Knowledge\Guides;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class TaskGuideTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(private Guides $guides, private Folders $folders) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self(new Guides(new Lookup($installation)), new Folders($installation));
    }

    public static function definition(): Definition
    {
        return new Definition(
            'task_guide',
            'The steps and silent pitfalls of a TYPO3 task, each with the tool that verifies it.',
            ['task' => Argument::text('A task or a symptom')->required(), 'version' => Argument::text('13 or 14. Default: the installed one')],
            [
                'guide' => Field::text('The title of the guide that fits best.'),
                'score' => Field::number('How well it fits. 100 is its title.'),
                'versions' => Field::list('The majors that this answer is for. Both, where there is no TYPO3.'),
                'work' => Field::text('The kinds of work that it holds for: project, extension, core.'),
                'related' => Field::list('Other guides that fit. Ask by their title.'),
                'steps' => Field::table('In order, each with its versions.'),
                'pitfalls' => Field::table('Symptom, cause, fix and the tool that verifies it.'),
            ],
            Source::Bundled,
            canMiss: true,
            scope: Permit::Reference,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $major = $arguments->text('version') === null ? $this->folders->major() : (int) ltrim($arguments->text('version'), 'vV^~');
        if ($major !== null && !in_array($major, Guides::MAJORS, true)) {
            throw new Miss('The guides cover TYPO3 ' . implode(' and ', Guides::MAJORS) . ' only.');
        }

        return $this->guides->for((string) $arguments->text('task'), $major === null ? Guides::MAJORS : [$major]);
    }
}
