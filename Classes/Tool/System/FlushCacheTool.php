<?php

declare(strict_types=1);

namespace DevMcp\Tool\System;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Context\Installation;
use DevMcp\Context\Server;
use DevMcp\Reader\Extension\CacheGroups;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use DevMcp\Runtime\Process\Php;
use DevMcp\Runtime\Process\Program;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * Runs core's command in an ordinary process, since a child knows only the private caches.
 *
 * @internal
 */
final readonly class FlushCacheTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(private Installation $installation) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self($installation);
    }

    public static function definition(): Definition
    {
        return new Definition(
            'flush_cache',
            "Flushes the site's caches, DI too, so the browser shows an edit. Other tools need no flush.",
            ['group' => Argument::text('all (default), system, pages or di')],
            ['flushed' => Field::text('The group.')],
            readOnly: false,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $project = $this->installation->project;
        if (!is_file($project->console())) {
            throw new Failure('There are no caches to flush. ' . $this->installation->bootError());
        }
        $group = self::groupNamed($arguments->text('group') ?? 'all');
        $command = [...Php::command(), $project->console(), 'cache:flush', '--no-ansi', "--group=$group"];
        $flush = Program::capture($command, $project->root, $this->installation->environment);
        Server::tell('flushed');
        if ($flush->status === 0) {
            return ['flushed' => $group];
        }
        if (CacheGroups::isUnknown($group)) {
            throw new Failure("There is no cache group \"$group\". Core has all, system, pages and di.");
        }

        throw $this->failure($flush->status, $flush->output);
    }

    /** Core's groups may be written in any letter case. */
    private static function groupNamed(string $name): string
    {
        if (in_array(strtolower($name), CacheGroups::OF_CORE, true)) {
            return strtolower($name);
        }
        if (preg_match('/^[\w.-]+$/D', $name) !== 1) {
            throw new Failure('That is not the name of a cache group. Core has all, system, pages and di.');
        }

        return $name;
    }

    private function failure(int $status, string $output): Failure
    {
        $masked = Core::call('mask', $this->installation->project->relative(trim($output)));
        $lines = [
            "cache:flush failed with status $status and has flushed only a part of the caches. "
            . 'Fix the cause and flush again.',
            $this->installation->bootError(),
            Core::shorten((string) preg_replace('/\s+/', ' ', $masked), 1500),
        ];

        return new Failure(implode("\n", array_filter($lines)));
    }
}
