<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Source;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Knowledge\GuideEntry;
use DevMcp\Reader\Knowledge\Guides;
use DevMcp\Reader\Search\Hit;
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
            "A TYPO3 task's steps and silent pitfalls, each with the tool that verifies it.",
            [
                'task' => Argument::text('Or a symptom')->required(),
                'version' => Argument::text('13 or 14. Default: installed'),
            ],
            [
                'guide' => Field::text('The title of the guide that fits best.'),
                'score' => Field::number('How well it fits. 100 is its title.'),
                'versions' => Field::list('The majors that this answer is for. Both, where there is no TYPO3.'),
                'work' => Field::text('The kinds of work that it holds for: project, extension, core.'),
                'related' => Field::list('Other guides that fit. Ask by their title.'),
                'steps' => Field::table('In order, each with its versions.', ['step', 'verify', 'versions']),
                'pitfalls' => Field::table(
                    'Symptom, cause, fix and the tool that verifies it.',
                    ['symptom', 'cause', 'fix', 'verify', 'versions'],
                ),
            ],
            Source::Bundled,
            canMiss: true,
            scope: Permit::Reference,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $majors = $this->majorsFor($arguments->text('version'));
        $hits = $this->guides->for((string) $arguments->text('task'));
        $best = array_shift($hits);
        if ($best === null) {
            $miss = new Miss('No guide covers this. The guides are in English.');

            throw $miss->with(['nearest' => $this->guides->titles()]);
        }

        return Lean::of([
            'guide' => $best->item->title(),
            'score' => (int) round($best->score),
            'versions' => $majors,
            'work' => $best->item->work(),
            'related' => array_map(static fn(Hit $hit): string => $hit->item->title(), $hits),
            'steps' => self::table($best->item->steps(), $majors),
            'pitfalls' => self::table($best->item->pitfalls(), $majors),
        ]);
    }

    /** @return list<int> */
    private function majorsFor(?string $version): array
    {
        $major = $version === null ? $this->folders->major() : (int) ltrim($version, 'vV^~');
        if ($major === null) {
            return Guides::MAJORS;
        }
        if (!in_array($major, Guides::MAJORS, true)) {
            throw new Miss('The guides cover TYPO3 ' . implode(' and ', Guides::MAJORS) . ' only.');
        }

        return [$major];
    }

    /**
     * @param list<GuideEntry> $entries
     * @param list<int> $majors
     */
    private static function table(array $entries, array $majors): Table
    {
        $rows = [];
        foreach ($entries as $entry) {
            if ($entry->holdsForAny($majors)) {
                $rows[] = $entry->cells + ['versions' => implode(', ', $entry->majors)];
            }
        }

        return Table::of($rows);
    }
}
