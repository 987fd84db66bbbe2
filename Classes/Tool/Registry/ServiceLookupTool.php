<?php

declare(strict_types=1);

namespace DevMcp\Tool\Registry;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Secret;
use DevMcp\Answer\Table;
use DevMcp\Reader\Registry\Hooks;
use DevMcp\Reader\Registry\Services;
use DevMcp\Runtime\Native\Core;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ServiceLookupTool extends BuiltInTool
{
    public function __construct(private Services $services) {}

    public static function definition(): Definition
    {
        return new Definition(
            'service_lookup',
            'DI services, private ones too, with arguments, aliases and tags. Also XCLASSes, hooks, and Extbase plugins with their actions.',
            ['query' => Argument::text('Part of an id, class, hook or plugin'), 'tag' => Argument::text(), 'offset' => Argument::offset()],
            [
                'service' => Field::object('The one that the query names exactly or by its short class name, or the only match. Text arguments that may be secret read "(text)".'),
                'services' => Field::table('The other matches. With `tag`, its attributes.'),
                'xclasses' => Field::table('Classes that are replaced.'),
                'plugins' => Field::table('Each controller of an Extbase plugin.'),
                'hooks' => Field::table('From SC_OPTIONS and eID_include.'),
                'tags' => Field::object('Without arguments: each tag with the number of its services.'),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        [$query, $tag] = [ltrim((string) $arguments->text('query'), '\\@') ?: null, $arguments->text('tag')];
        $services = $query === null && $tag === null ? [] : $this->services->matching($query, $tag);
        $isNamed = static fn(array $service): bool => preg_grep('/(^|\\\\)' . preg_quote((string) $query, '/') . '$/iD', Services::names($service)) !== [];
        $named = $query === null ? [] : (count($services) === 1 ? $services : array_filter($services, $isNamed));
        $named = count($named) > 1 ? array_filter($named, static fn(array $service): bool => in_array($query, [$service['id'], ...$service['aliases'] ?? []], true)) : $named;
        $row = static fn(array $service): array => [
            'id' => $service['id'],
            'class' => $service['class'] ?? null,
            'public' => $service['public'] ?: null,
            'tag' => $tag === null ? null : Secret::short('tag', array_values(array_filter(array_change_key_case($service['tags'])[strtolower($tag)]))),
        ];
        $table = static fn(array $rows): Table => Table::of($tag !== null ? [] : array_filter($rows, static fn(array $row): bool => $query === null || stripos(stripslashes(Core::encode($row)), $query) !== false));
        $answer = Lean::of([
            'service' => count($named) === 1 ? $this->services->describe(reset($named)) : null,
            'xclasses' => $table(Hooks::xclasses()),
            'plugins' => $table(Hooks::plugins()),
            'hooks' => $table(Hooks::hooks()),
            'services' => Table::of(array_map($row, count($named) === 1 ? array_diff_key($services, $named) : $services)),
            'tags' => $query === null && $tag === null ? $this->services->tags() : null,
        ]);
        if ($answer === []) {
            throw $query === null
                ? new Miss("No service has the tag \"$tag\".", (string) $tag, array_keys($this->services->tags()))
                : new Miss("Nothing matches \"$query\".", $query, str_contains($query, '\\') ? $this->services->ids() : preg_replace('/.*\\\\|_decorated_\d+$/', '', $this->services->ids()));
        }

        return Paging::fit($answer, ['xclasses', 'plugins', 'hooks', 'services', 'tags'], $arguments);
    }
}
