<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Context\Permit;
use DevMcp\Reader\Fluid\ViewHelperIndex;
use DevMcp\Reader\Fluid\ViewHelperReader;
use DevMcp\Tool\BuiltInTool;

/**
 * @phpstan-import-type Entry from ViewHelperIndex
 *
 * @internal
 */
final readonly class ViewHelperLookupTool extends BuiltInTool
{
    public function __construct(private ViewHelperIndex $index, private ViewHelperReader $reader) {}

    public static function definition(): Definition
    {
        return new Definition(
            'viewhelper_lookup',
            "A Fluid ViewHelper's exact arguments, types and defaults as installed, or the ViewHelpers that match.",
            [
                'name' => Argument::text('Such as f:link.page, or a class'),
                'search' => Argument::text('Part of a name or summary'),
                'namespace' => Argument::text('A prefix or a PHP namespace'),
                'offset' => Argument::offset(),
            ],
            [
                'namespaces' => Field::table('Each prefix with its PHP namespaces. One that is not global needs `xmlns`, and has the prefix that its own templates use.'),
                'viewHelpers' => Field::table('The names that match, with a summary for a search.'),
                'name' => Field::text('The ViewHelper asked for.'),
                'class' => Field::text('Its class.'),
                'extension' => Field::text('Its extension.'),
                'at' => Field::text('Its file and line.'),
                'xmlns' => Field::text('The attribute that a template needs for it.'),
                'summary' => Field::text('The first paragraph of its comment.'),
                'deprecated' => Field::text('Its deprecation notice.'),
                'overrides' => Field::list('The classes that have the same name and lose.'),
                'note' => Field::text('Set when it cannot be created.'),
                'takesOtherArguments' => Field::flag('True if it accepts undeclared arguments, as those that render a tag do.'),
                'arguments' => Field::table('Name, type, default as JSON, and description.'),
                'more' => Field::more(),
            ],
            canMiss: true,
            scope: Permit::Reference,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        ['namespaces' => $namespaces, 'viewHelpers' => $entries] = $this->index->get();
        [$name, $search, $namespace] = [$arguments->text('name'), $arguments->text('search'), $arguments->text('namespace')];
        if ($namespace !== null) {
            $php = trim(strtr((string) preg_replace('~^https?://typo3\.org/ns/~', '', $namespace), '/', '\\'), '\\:');
            $entries = array_filter($entries, static fn(array $entry): bool => stripos($entry['name'], "$php:") === 0 || stripos($entry['class'], "$php\\") === 0)
                ?: throw new Miss("There is no ViewHelper namespace \"$namespace\".", $namespace, array_unique(array_column($namespaces, 'prefix')));
        }
        if ($name !== null) {
            $entries = self::named($name, $entries);
            if (count($entries) === 1) {
                return Paging::fit($this->reader->describe(reset($entries)), ['arguments'], $arguments);
            }
        }
        $matches = array_filter($entries, static fn(array $entry): bool => $arguments->occursIn('search', $entry['name'], $entry['summary']))
            ?: throw new Miss("No ViewHelper matches \"$search\".", (string) $search, array_keys($entries));
        $isList = ($name ?? $search) === null;
        $row = static fn(array $entry): array => ['name' => $entry['name'], 'summary' => $isList ? null : $entry['summary']];
        $answer = ['namespaces' => $isList && $namespace === null ? Table::of($namespaces) : null, 'viewHelpers' => Table::of(array_map($row, $matches))];
        return Paging::fit($answer, ['namespaces', 'viewHelpers'], $arguments);
    }

    /**
     * A name without a prefix is one of `f` if there is one. A template may have chosen any prefix for an imported namespace.
     *
     * @param array<string, Entry> $entries
     * @return non-empty-array<string, Entry>
     */
    private static function named(string $typed, array $entries): array
    {
        $name = strtolower(trim(str_replace('\\\\', '\\', $typed), '<>{}()/\\ '));
        [$prefix, $local] = str_contains($name, ':') ? explode(':', $name, 2) : [null, $name];
        $isKnown = array_filter(array_keys($entries), static fn(string $each): bool => stripos($each, "$prefix:") === 0) !== [];
        return array_filter($entries, static fn(array $entry): bool => in_array(strtolower($entry['name']), [$name, "f:$name"], true))
            ?: array_slice(array_filter($entries, static fn(array $entry): bool => strtolower($entry['class']) === $name), 0, 1)
            ?: array_filter($entries, static fn(array $entry): bool => !$isKnown && str_ends_with(strtolower($entry['name']), ":$local") && ($prefix === null || $entry['xmlns'] !== null))
            ?: throw new Miss("There is no ViewHelper named \"$typed\".", $prefix === null ? "f:$name" : $name, array_keys($entries));
    }
}
