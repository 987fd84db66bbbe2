<?php

declare(strict_types=1);

namespace DevMcp\Tool\System;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Check\Checker;
use DevMcp\Check\Scope;
use DevMcp\Check\Syntax\PhpSyntax;
use DevMcp\Check\Syntax\XmlSyntax;
use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class ProjectCheckTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(private Checker $checker, private Installation $installation, private Folders $folders) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self(new Checker([new PhpSyntax(), new XmlSyntax()], $installation), $installation, new Folders($installation));
    }

    public static function definition(): Definition
    {
        return new Definition(
            'project_check',
            "Call after an edit. Finds what fails silently in the project's own packages and sites, each with file, line and fix.",
            [
                'paths' => Argument::texts('Only these files or folders'),
                'checks' => Argument::texts('Only some of: ' . implode(' ', Checker::NAMES)),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'errors' => Field::number('How many findings are errors.'),
                'warnings' => Field::number('How many may be meant, or do no harm yet.'),
                'files' => Field::number('How many source files were read.'),
                'notRun' => Field::table('The checks that could not run, with the reason.'),
                'findings' => Field::table('Level, code, file, line, message and fix. Errors come first. [Checks](checks.md) has the codes.'),
                'more' => Field::more(),
            ],
            keepsWork: true,
        );
    }

    /** Wizards keep nothing, and may run any code. */
    public function prepare(array $arguments): void
    {
        $checks = array_udiff((new Arguments($arguments))->texts('checks') ?: Checker::NAMES, ['wizards'], strcasecmp(...));
        $this->execute(['checks' => ['boot', ...$checks]] + $arguments);
    }

    protected function answer(Arguments $arguments): array
    {
        $scope = new Scope($this->installation, array_map($this->resolve(...), $arguments->texts('paths')));
        ['findings' => $findings, 'notRun' => $notRun] = $this->checker->run($scope, $arguments->texts('checks'));
        $levels = array_count_values(array_column($findings, 'level'));
        $answer = ['errors' => $levels['error'] ?? 0, 'warnings' => $levels['warning'] ?? 0, 'files' => count($scope->files())]
            + Lean::of(['notRun' => Table::of($notRun)]) + ['findings' => Table::of($findings)];

        return Paging::fit($answer, ['notRun', 'findings'], $arguments);
    }

    private function resolve(string $path): string
    {
        $package = preg_match('#^EXT:(\w+)/?(.*)$#s', $path, $parts) === 1 ? $this->folders->all()[$parts[1]] ?? null : null;
        $real = str_contains($path, "\0") ? false : realpath($package === null ? $this->installation->absolute($path) : "$package/$parts[2]");
        $isInside = static fn(string $folder): bool => str_starts_with("$real/", "$folder/");

        return $real !== false && ($package !== null || array_filter([$this->installation->project->root, ...$this->installation->ownCode], $isInside) !== [])
            ? $real
            : throw new Failure(sprintf('There is no "%s" in the project. Give paths from its root, or as EXT:key/path.', Core::shorten($path, 300)));
    }
}
