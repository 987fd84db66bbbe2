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
use DevMcp\Reader\Code\Places;
use DevMcp\Reader\Registry\Service;
use DevMcp\Reader\Registry\Services;
use DevMcp\Runtime\Native\Core;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ServiceLookupTool extends BuiltInTool
{
    public function __construct(private Services $services, private Places $places) {}

    public static function definition(): Definition
    {
        return new Definition(
            'service_lookup',
            'DI services, private too, with arguments, aliases and tags; XCLASSes; hooks; Extbase plugins with '
                . 'actions.',
            [
                'query' => Argument::text('In id, class, hook or plugin'),
                'tag' => Argument::text(),
                'offset' => Argument::offset(),
            ],
            [
                'service' => Field::object(
                    'The one that the query names exactly or by its short class name, or the only match. '
                        . 'Text arguments that may be secret read "(text)".',
                ),
                'services' => Field::table(
                    'The other matches. With `tag`, its attributes.',
                    ['id', 'class', 'public', 'tag'],
                ),
                'xclasses' => Field::table('Classes that are replaced.', ['class', 'replacedBy']),
                'plugins' => Field::table(
                    'Each controller of an Extbase plugin.',
                    ['extension', 'plugin', 'controller', 'alias', 'actions', 'uncached'],
                ),
                'hooks' => Field::table('From SC_OPTIONS and eID_include.', ['hook', 'target']),
                'tags' => Field::object('Without arguments: each tag with the number of its services.'),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $query = ltrim((string) $arguments->text('query'), '\\@') ?: null;
        $tag = $arguments->text('tag');
        $isOverview = $query === null && $tag === null;
        $services = $isOverview ? [] : $this->services->find($query, $tag);
        $meant = $query === null ? null : self::meantBy($query, $services);
        $hooks = $tag === null ? HookTables::matching($query) : [];
        $answer = Lean::of([
            'service' => $meant === null ? null : $this->describe($meant),
            ...$hooks,
            'services' => self::others($services, $meant, $tag),
            'tags' => $isOverview ? $this->services->tags() : null,
        ]);
        if ($answer === []) {
            throw $this->miss($query, (string) $tag);
        }

        return Paging::fit($answer, ['xclasses', 'plugins', 'hooks', 'services', 'tags'], $arguments);
    }

    /** @param list<Service> $services */
    private static function meantBy(string $query, array $services): ?Service
    {
        if (count($services) > 1) {
            $services = array_filter($services, static fn(Service $each): bool => $each->hasNameEndingIn($query));
        }
        if (count($services) > 1) {
            $services = array_filter($services, static fn(Service $each): bool => $each->isFetchedAs($query));
        }

        return count($services) === 1 ? reset($services) : null;
    }

    /** @return array<string, mixed> */
    private function describe(Service $service): array
    {
        $tags = [];
        foreach ($service->tags as $tag => $uses) {
            $masked = Core::call('mask', array_values(array_filter($uses)));
            $tags[$tag] = Core::shorten(Core::encode($masked), 400);
        }

        return Lean::of([
            'id' => $service->id,
            'class' => $service->class,
            'aliases' => $service->aliases,
            'tags' => $tags,
            'public' => $service->public,
            'shared' => $service->shared,
            'factory' => $service->factory,
            'arguments' => $service->arguments,
            'calls' => $service->calls,
            'at' => (string) $this->places->locateClass($service->class ?? $service->id),
        ]);
    }

    /** @param list<Service> $services */
    private static function others(array $services, ?Service $meant, ?string $tag): Table
    {
        $rows = [];
        foreach ($services as $service) {
            if ($service === $meant) {
                continue;
            }
            $row = ['id' => $service->id, 'class' => $service->class, 'public' => $service->public ?: null];
            if ($tag !== null) {
                $row['tag'] = Secret::short('tag', array_values(array_filter($service->usesOf($tag))));
            }
            $rows[] = $row;
        }

        return Table::of($rows);
    }

    private function miss(?string $query, string $tag): Miss
    {
        if ($query === null) {
            return new Miss("No service has the tag \"$tag\".", $tag, array_keys($this->services->tags()));
        }
        $names = $this->services->ids();
        if (!str_contains($query, '\\')) {
            $names = preg_replace('/.*\\\\|_decorated_\d+$/', '', $names);
        }

        return new Miss("Nothing matches \"$query\".", $query, $names);
    }
}
