<?php

declare(strict_types=1);

namespace DevMcp\Tool\System;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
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
    public function __construct(private Installation $installation, private ?Overview $overview) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self($installation, null);
    }

    public static function definition(): Definition
    {
        return new Definition(
            'application_info',
            "TYPO3 and PHP version, application context, database, and the active extensions with the project's own marked.",
            ['packages' => Argument::flag('Also list all Composer packages'), 'offset' => Argument::offset()],
            [
                'bootError' => Field::text('Why TYPO3 does not boot. The other fields then hold what files can tell.'),
                'typo3' => Field::text('The version.'),
                'php' => Field::text('The version that runs this server.'),
                'mode' => Field::text('"composer" or "classic".'),
                'context' => Field::text('The application context.'),
                'contextNote' => Field::text('Set when the context is Production only by default.'),
                'databases' => Field::table('Each connection with its platform and version, or why it cannot be reached.'),
                'extensions' => Field::table("Key and version. The project's own come first, with their path."),
                'packages' => Field::table('With `packages`: name, version, and whether it is a dev dependency.'),
                'more' => Field::more(),
            ],
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $project = $this->installation->project;
        $packages = $this->overview === null || $arguments->flag('packages') ? ComposerPackages::of($project) : [];
        $row = static fn(string $name, array $package): array => ['name' => $name, 'version' => $package['version'], 'dev' => $package['dev'] ?: null];
        $answer = [
            'bootError' => $this->installation->bootError(),
            'typo3' => isset($packages['typo3/cms-core']) ? ltrim($packages['typo3/cms-core']['version'], 'v') : null,
            'php' => PHP_VERSION,
            'mode' => $project->hasTypo3() ? ($project->vendor === null ? 'classic' : 'composer') : null,
            ...$this->overview?->facts() ?? ['source' => 'files'],
            'packages' => $arguments->flag('packages') ? Table::of(array_map($row, array_keys($packages), $packages)) : null,
        ];
        return Paging::fit($answer, ['extensions', 'packages'], $arguments);
    }
}
