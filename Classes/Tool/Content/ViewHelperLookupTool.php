<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Fluid\Parameter;
use DevMcp\Bridge\Fluid\ParseFailure;
use DevMcp\Context\Permit;
use DevMcp\Reader\Fluid\IndexEntry;
use DevMcp\Reader\Fluid\ViewHelperCatalog;
use DevMcp\Reader\Fluid\ViewHelperIndex;
use DevMcp\Reader\Fluid\ViewHelperList;
use DevMcp\Reader\Fluid\ViewHelperNamespace;
use DevMcp\Reader\Fluid\ViewHelperReader;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Runtime\Native\Core;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ViewHelperLookupTool extends BuiltInTool
{
    /** These say that something is wanted, but not what. */
    private const EMPTY_VERBS = '/\b(make|create|add|show|display|output|print|generate|build|get|use)\b/i';

    public function __construct(
        private ViewHelperIndex $index,
        private ViewHelperReader $reader,
        private ViewHelperCatalog $catalog,
        private Lookup $lookup,
    ) {}

    public static function definition(): Definition
    {
        return new Definition(
            'viewhelper_lookup',
            "A Fluid ViewHelper's or component's arguments and defaults, or those that match.",
            [
                'name' => Argument::text('E.g. f:link.page, or a class'),
                'search' => Argument::text('In name or summary'),
                'namespace' => Argument::text('Prefix or PHP namespace'),
                'offset' => Argument::offset(),
            ],
            [
                'namespaces' => Field::table(
                    'Each prefix with its PHP namespaces. One that is not global needs `xmlns`, and has the prefix '
                        . 'that its own templates use.',
                    ['prefix', 'namespace', 'global'],
                ),
                'viewHelpers' => Field::table(
                    'The names that match, with a summary for a search.',
                    ['name', 'summary'],
                ),
                'name' => Field::text('The ViewHelper asked for.'),
                'class' => Field::text('Its class, or the collection of a component.'),
                'extension' => Field::text('Its extension.'),
                'at' => Field::text('Its file and line.'),
                'xmlns' => Field::text('The attribute that a template needs for it.'),
                'summary' => Field::text('The first paragraph of its comment.'),
                'deprecated' => Field::text('Its deprecation notice.'),
                'overrides' => Field::list('The classes that have the same name and lose.'),
                'note' => Field::text('Set when it cannot be created.'),
                'takesOtherArguments' => Field::flag(
                    'True if it accepts undeclared arguments, as those that render a tag do.',
                ),
                'arguments' => Field::table(
                    'Name, type, default as JSON, and description.',
                    ['name', 'type', 'required', 'default', 'description'],
                ),
                'more' => Field::more(),
            ],
            canMiss: true,
            scope: Permit::Reference,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $list = $this->index->all();
        $namespace = $arguments->text('namespace');
        if ($namespace !== null) {
            $list = self::inNamespace($list, $namespace);
        }
        $name = $arguments->text('name');
        if ($name !== null) {
            $list = self::named($list, $name);
            if (count($list->byName) === 1) {
                return Paging::fit($this->describe(array_values($list->byName)[0]), ['arguments'], $arguments);
            }
        }
        $showsSummaries = $name !== null || $arguments->text('search') !== null;
        $rows = [];
        foreach ($this->searched($list, $arguments)->byName as $each) {
            $rows[] = ['name' => $each->name, 'summary' => $showsSummaries ? $each->summary : null];
        }
        $isOverview = !$showsSummaries && $namespace === null;
        $answer = [
            'namespaces' => $isOverview ? Table::of(array_map(self::namespaceRow(...), $list->namespaces)) : null,
            'viewHelpers' => Table::of($rows),
        ];

        return Paging::fit($answer, ['namespaces', 'viewHelpers'], $arguments);
    }

    private static function inNamespace(ViewHelperList $list, string $namespace): ViewHelperList
    {
        $found = $list->inNamespace($namespace);
        if ($found->byName === []) {
            $prefixes = array_unique(array_column($list->namespaces, 'prefix'));
            throw new Miss("There is no ViewHelper namespace \"$namespace\".", $namespace, $prefixes);
        }

        return $found;
    }

    /** @param string $typed perhaps with the brackets of a tag or a call */
    private static function named(ViewHelperList $list, string $typed): ViewHelperList
    {
        $name = strtolower(trim(str_replace('\\\\', '\\', $typed), '<>{}()/\\ '));
        $found = $list->named($name);
        if ($found->byName === []) {
            $withPrefix = str_contains($name, ':') ? $name : "f:$name";
            throw new Miss("There is no ViewHelper named \"$typed\".", $withPrefix, array_keys($list->byName));
        }

        return $found;
    }

    private function searched(ViewHelperList $list, Arguments $arguments): ViewHelperList
    {
        $found = $list->where(static fn(IndexEntry $each): bool
            => $arguments->occursIn('search', $each->name, $each->summary));
        if ($found->byName !== []) {
            return $found;
        }
        $search = (string) $arguments->text('search');
        $words = trim((string) preg_replace(self::EMPTY_VERBS, ' ', $search));
        $bestFirst = [];
        foreach ($this->lookup->search($this->catalog, $words)->page as $hit) {
            if (isset($list->byName[$hit->item->name])) {
                $bestFirst[$hit->item->name] = $list->byName[$hit->item->name];
            }
        }
        if ($bestFirst === []) {
            throw new Miss("No ViewHelper matches \"$search\".", $search, array_keys($list->byName));
        }

        return new ViewHelperList($list->namespaces, $bestFirst);
    }

    /** @return array<string, mixed> */
    private function describe(IndexEntry $viewHelper): array
    {
        $details = $this->reader->detailsOf($viewHelper);
        $answer = [
            'name' => $viewHelper->name,
            'class' => $viewHelper->class,
            'extension' => $details->extension,
            'xmlns' => $viewHelper->xmlns,
            'summary' => $details->summary,
            'deprecated' => $details->deprecation,
            'overrides' => $viewHelper->overrides,
        ];
        $signature = $details->signature;
        if ($signature instanceof ParseFailure) {
            $answer['note'] = 'A template that uses it fails: ' . Core::shorten($signature->message, 600);

            return Lean::of($answer);
        }
        $answer['at'] = $details->at;
        $answer['takesOtherArguments'] = $signature->judgesOtherArguments && !$signature->isComponent ?: null;
        $rows = array_map(self::argumentRow(...), array_values($signature->parameters));

        return Lean::of($answer) + ['arguments' => Table::of($rows)];
    }

    /** @return array<string, mixed> */
    private static function namespaceRow(ViewHelperNamespace $each): array
    {
        return ['prefix' => $each->prefix, 'namespace' => $each->phpNamespace, 'global' => $each->isGlobal];
    }

    /** @return array<string, mixed> */
    private static function argumentRow(Parameter $parameter): array
    {
        return [
            'name' => $parameter->name,
            'type' => $parameter->type,
            'required' => $parameter->isRequired ?: null,
            'default' => $parameter->default === null ? null : Core::shorten(Core::encode($parameter->default), 300),
            'description' => Core::shorten(trim((string) preg_replace('/\s+/', ' ', $parameter->description)), 600),
        ];
    }
}
