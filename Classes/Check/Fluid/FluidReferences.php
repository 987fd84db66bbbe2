<?php

declare(strict_types=1);

namespace DevMcp\Check\Fluid;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Check\TypoScript\Slips;
use DevMcp\Reader\Fluid\Call;
use DevMcp\Reader\Source\File;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Setups;

/**
 * Partials, layouts, sections and TypoScript objects that templates name.
 *
 * @internal
 */
final readonly class FluidReferences implements Check
{
    public function __construct(private Views $views, private Setups $setups) {}

    public function name(): string
    {
        return 'fluid';
    }

    public function run(Scope $scope): iterable
    {
        yield from $this->views->missingTemplates();
        foreach ($scope->files('html') as $file) {
            $calls = Call::allIn($file->code());
            foreach ($calls as $call) {
                $at = $file->at($call->line);
                $isOptional = $call->has('optional') || $call->has('default') || $call->has('delegate');
                yield from match ($call->name) {
                    'f:layout' => $this->file($file, $at, 'layout', $call->arguments['name'] ?? null),
                    'f:render' => $isOptional ? [] : ($call->has('partial') ? $this->file($file, $at, 'partial', $call->arguments['partial']) : self::section($file, $at, $call, $calls)),
                    'f:cObject' => $this->object($at, $call->arguments['typoscriptObjectPath'] ?? null),
                    default => [],
                };
            }
        }
    }

    /** @return iterable<Finding> */
    private function file(File $file, string $at, string $kind, ?string $name): iterable
    {
        if ($name === null || $name === '') {
            return;
        }
        $isIn = static fn(string $root): bool => glob(addcslashes(rtrim($root, '/') . '/', '*?[\\{') . '{' . $name . ',' . ucfirst($name) . '}{,.*}', GLOB_BRACE) !== [];
        $known = $this->views->rootsOf($file->path, $kind);
        $elsewhere = $this->views->named($name);
        if ($known === null ? $elsewhere === [] : array_filter($known, $isIn) === []) {
            $fix = $elsewhere === [] ? Nearest::suggest($name, $this->views->namesIn($kind), 'Create it, or correct the name.') : "$elsewhere[0] exists. Add its folder to {$kind}RootPaths.";
            yield Finding::error("fluid-$kind", $at, "The $kind $name is in none of the root paths.", $fix)->asWarningIf($file->importsAbsentViewHelpers());
        }
    }

    /**
     * @param list<Call> $calls
     * @return iterable<Finding>
     */
    private static function section(File $file, string $at, Call $call, array $calls): iterable
    {
        $name = $call->arguments['section'] ?? null;
        $sections = array_map(static fn(Call $each): ?string => $each->arguments['name'] ?? null, array_filter($calls, static fn(Call $each): bool => $each->name === 'f:section'));
        // A layout renders the sections of its template.
        if ($name !== null && !in_array($name, $sections, true) && stripos($file->path, '/layouts/') === false) {
            yield Finding::error('fluid-section', $at, "This file has no section $name.", Nearest::suggest($name, array_filter($sections), 'Add it, or name the partial that has it.'));
        }
    }

    /** @return iterable<Finding> */
    private function object(string $at, ?string $path): iterable
    {
        $setups = $path === null ? [] : array_column($this->setups->all(), 1);
        $has = static fn(Compiled $setup): bool => $setup->root->at((string) $path) !== null || preg_grep('/^' . preg_quote((string) $path, '/') . '\b/', array_keys(array_merge(...array_column($setup->branches, 'paths')))) !== [];
        if ($setups !== [] && array_filter($setups, $has) === []) {
            yield Finding::warning('fluid-object', $at, "No site's TypoScript has $path, so this template throws when it gets here.", Slips::suggestPath($setups[0], (string) $path));
        }
    }
}
