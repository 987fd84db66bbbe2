<?php

declare(strict_types=1);

namespace DevMcp\Check;

use DevMcp\Context\Fault;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use Symfony\Component\DependencyInjection\Attribute\AutowireIterator;

/**
 * Runs the checks, each on its own, and puts their findings in order.
 *
 * @internal
 */
final readonly class Checker
{
    public const NAMES = ['php', 'yaml', 'xml', 'typoscript', 'fluid', 'tca', 'database', 'sets', 'routes', 'flexforms', 'content',
        'files', 'icons', 'labels', 'classes', 'events', 'modules', 'pages', 'deprecations', 'wizards', 'caches'];

    /** @param iterable<Check> $checks */
    public function __construct(#[AutowireIterator(Check::TAG)] private iterable $checks, private Installation $installation) {}

    /**
     * @param list<string> $names none for all
     * @return array{findings: list<array<string, mixed>>, notRun: list<array{check: string, reason: string}>}
     */
    public function run(Scope $scope, array $names): array
    {
        $names = array_map(strtolower(...), $names) ?: self::NAMES;
        foreach (array_diff($names, ['boot', ...self::NAMES]) as $unknown) {
            throw new Failure(sprintf('There is no check "%s". There are: boot, %s.', Core::shorten($unknown, 100), implode(', ', self::NAMES)));
        }
        [$findings, $reasons, $waiting] = [[], [], array_diff($names, ['boot'])];
        foreach ($this->checks as $check) {
            $waiting = array_diff($waiting, [$check->name()]);
            try {
                foreach (in_array($check->name(), $names, true) ? $check->run($scope) : [] as $finding) {
                    array_push($findings, ...$scope->covers($finding->file) ? [$finding] : []);
                }
            } catch (\Throwable $error) {
                $reasons[$error instanceof Failure ? $error->getMessage() : Fault::of($error)->describe()][] = $check->name();
            }
        }
        $reasons += array_filter(['TYPO3 does not boot.' => $waiting, 'These files are over 2 MiB.' => $scope->tooLarge]);
        $row = static fn(string $reason, array $checks): array => ['check' => Core::shorten(implode(', ', array_unique($checks)), 600), 'reason' => Core::shorten($reason, 600)];

        return ['findings' => $this->rows([...$this->bootFailure(), ...$findings]), 'notRun' => array_map($row, array_keys($reasons), $reasons)];
    }

    /** @return list<Finding> */
    private function bootFailure(): array
    {
        $failure = $this->installation->failure;
        $place = $failure === null ? '' : implode(':', array_filter([$failure['file'], $failure['line']]));

        return $failure === null ? [] : [Finding::error('boot', $place ?: null, "TYPO3 does not boot: $failure[message]", 'Correct it and check again.')];
    }

    /**
     * @param list<Finding> $findings
     * @return list<array<string, mixed>>
     */
    private function rows(array $findings): array
    {
        $rank = static fn(Finding $each): array => [$each->level, $each->code !== 'boot', $each->file, $each->line];
        usort($findings, static fn(Finding $a, Finding $b): int => $rank($a) <=> $rank($b));
        $text = fn(string $text): string => Core::shorten(Core::call('mask', $this->installation->project->relative($text)), 900);
        $rows = [];
        foreach ($findings as $each) {
            // A syntax error that stops the boot is said once.
            $rows["$each->file $each->line " . (in_array($each->code, ['boot', 'php-syntax'], true) ? '' : $each->message)] ??= ['level' => $each->level, 'code' => $each->code, 'file' => $each->file, 'line' => $each->line]
                + ['message' => $text($each->message), 'fix' => $text($each->fix)];
        }

        return array_values($rows);
    }
}
