<?php

declare(strict_types=1);

namespace DevMcp\Check\Fluid;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Context\Memo;
use DevMcp\Reader\Fluid\TemplateLinter;
use DevMcp\Reader\Fluid\ViewHelperIndex;
use DevMcp\Reader\Source\File;

/**
 * @internal
 */
final readonly class FluidSyntax implements Check
{
    public function __construct(private TemplateLinter $linter, private ViewHelperIndex $index, private Memo $memo) {}

    public function name(): string
    {
        return 'fluid';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($scope->files('html') as $file) {
            yield from $this->memo->get([self::class, $file->path, $file->text()], fn(): array => [...$this->errors($file)]);
        }
    }

    /** @return iterable<Finding> */
    private function errors(File $file): iterable
    {
        foreach ($this->linter->errors($file->text()) as ['line' => $line, 'message' => $message]) {
            $isNamespace = preg_match('/^Unknown Namespace: (\S+)/', $message, $prefix) === 1;
            $isUnknown = preg_match('/^The ViewHelper "<(.*?)>" could not be resolved/', $message, $name) === 1;
            $fix = match (true) {
                $isNamespace => "Declare xmlns:$prefix[1] in this file. viewhelper_lookup gives the attribute.",
                $isUnknown => Nearest::suggest($name[1], array_keys($this->index->get()['viewHelpers']), 'viewhelper_lookup lists those that exist.'),
                preg_match('/Undeclared arguments[^:]*: ([\w-]+).*Valid arguments are: (.*)/', $message, $arguments) === 1 => Nearest::suggest($arguments[1], explode(', ', $arguments[2]), 'Use a valid argument.'),
                default => 'Correct the template.',
            };
            // Fluid 4 still hands namespaces down to partials.
            yield Finding::error('fluid-syntax', $file->at($line), $isUnknown ? "There is no ViewHelper $name[1]." : $message, $fix)
                ->asWarningIf(($isUnknown && $file->importsAbsentViewHelpers()) || ($isNamespace && str_contains($file->path, '/Partials/') && InstalledVersion::major() < 14));
        }
    }
}
