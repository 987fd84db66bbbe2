<?php

declare(strict_types=1);

namespace DevMcp\Tool\System;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Source;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\ComposerPackages;
use DevMcp\Reader\Extension\Overview;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class ApplicationInfoTool extends BuiltInTool implements WorksWithoutTypo3
{
    private const DEFAULT_CONTEXT_NOTE = 'Production only because TYPO3_CONTEXT is not set for this server. '
        . "The web server's context may differ.";

    /** @param Overview|null $overview null while TYPO3 is down */
    public function __construct(private Installation $installation, private ?Overview $overview) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self($installation, null);
    }

    public static function definition(): Definition
    {
        return new Definition(
            'application_info',
            "TYPO3 and PHP version, context, database, active extensions, and which are the project's.",
            ['packages' => Argument::flag('With Composer packages'), 'offset' => Argument::offset()],
            [
                'bootError' => Field::text('Why TYPO3 does not boot. The other fields then hold what files can tell.'),
                'typo3' => Field::text('The version.'),
                'php' => Field::text('The version that runs this server.'),
                'mode' => Field::text('"composer" or "classic".'),
                'context' => Field::text('The application context.'),
                'contextNote' => Field::text('Set when the context is Production only by default.'),
                'databases' => Field::table(
                    'Each connection with its platform and version, or why it cannot be reached.',
                    ['connection', 'platform', 'version', 'error'],
                ),
                'extensions' => Field::table(
                    "Key and version. The project's own come first, with their path.",
                    ['key', 'version', 'own', 'path'],
                ),
                'packages' => Field::table(
                    'With `packages`: name, version, and whether it is a dev dependency.',
                    ['name', 'version', 'dev'],
                ),
                'more' => Field::more(),
            ],
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $answer = [
            'bootError' => $this->installation->bootError(),
            'typo3' => $this->overview === null ? $this->versionInComposer() : InstalledVersion::full(),
            'php' => PHP_VERSION,
            'mode' => $this->mode(),
        ];
        if ($this->overview === null) {
            $answer['source'] = Source::Files->value;
        } else {
            $answer += $this->factsOfTheBoot($this->overview);
        }
        if ($arguments->flag('packages')) {
            $answer['packages'] = $this->packages();
        }

        return Paging::fit($answer, ['extensions', 'packages'], $arguments);
    }

    private function versionInComposer(): ?string
    {
        $core = ComposerPackages::of($this->installation->project)['typo3/cms-core'] ?? null;

        return $core === null ? null : ltrim($core->version, 'v');
    }

    private function mode(): ?string
    {
        $project = $this->installation->project;
        if (!$project->hasTypo3()) {
            return null;
        }

        return $project->vendor === null ? 'classic' : 'composer';
    }

    /** @return array<string, mixed> */
    private function factsOfTheBoot(Overview $overview): array
    {
        return [
            'context' => $overview->context(),
            'contextNote' => $overview->isProductionByDefault() ? self::DEFAULT_CONTEXT_NOTE : null,
            'databases' => Table::of(array_map(get_object_vars(...), $overview->databases())),
            'extensions' => $this->extensions($overview),
        ];
    }

    private function extensions(Overview $overview): Table
    {
        $own = [];
        $others = [];
        foreach ($overview->extensions() as $extension) {
            $row = ['key' => $extension->key, 'version' => $extension->version];
            if ($this->installation->isOwn($extension->folder)) {
                $own[] = $row + ['own' => true, 'path' => $this->installation->relative($extension->folder)];
            } else {
                $others[] = $row + ['own' => null, 'path' => null];
            }
        }

        return Table::of([...$own, ...$others]);
    }

    private function packages(): Table
    {
        $rows = [];
        foreach (ComposerPackages::of($this->installation->project) as $name => $package) {
            $rows[] = ['name' => $name, 'version' => $package->version, 'dev' => $package->isForDevelopment ?: null];
        }

        return Table::of($rows);
    }
}
