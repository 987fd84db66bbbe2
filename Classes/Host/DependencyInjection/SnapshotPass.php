<?php

declare(strict_types=1);

namespace DevMcp\Host\DependencyInjection;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Tree;
use DevMcp\Context\Installation;
use DevMcp\Reader\Registry\Services;
use DevMcp\Runtime\Native\Core;
use Symfony\Component\DependencyInjection\Argument\ArgumentInterface;
use Symfony\Component\DependencyInjection\Compiler\CompilerPassInterface;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\DependencyInjection\Definition;
use Symfony\Component\DependencyInjection\Reference;

/**
 * A compiled container knows no definitions, so a template writes them down beside the one it compiles: one
 * service on each line, which a child can search without parsing the rest.
 *
 * @internal
 */
final class SnapshotPass implements CompilerPassInterface
{
    private const MOST_CALLS = 20;

    /** A class, a parameter or a short word. Any other text may be a key or password, and here no name tells. */
    private const HARMLESS_TEXT = '/^[\w\\\\]*\\\\\w+$|^%.*%$|^[a-z][a-zA-Z._-]{0,39}$/D';

    public function process(ContainerBuilder $container): void
    {
        if (!Installation::isServed()) {
            return;
        }
        $aliases = [];
        foreach ($container->getAliases() as $alias => $target) {
            if (!self::isHidden($alias)) {
                $aliases[(string) $target][] = $alias;
            }
        }
        $lines = '';
        foreach ($container->getDefinitions() as $id => $definition) {
            if (!self::isHidden($id) && self::isUsable($definition)) {
                $lines .= Core::encode(self::describe($id, $definition, $aliases[$id] ?? [])) . "\n";
            }
        }
        file_put_contents(Installation::current()->generation . Services::SNAPSHOT, $lines);
    }

    /** Symfony marks its own helpers with a dot. */
    private static function isHidden(string $id): bool
    {
        return str_starts_with($id, '.');
    }

    private static function isUsable(Definition $definition): bool
    {
        return !$definition->isAbstract() && !$definition->hasErrors() && !$definition->hasTag('container.excluded');
    }

    /**
     * @param list<string> $aliases
     * @return array<string, mixed> the named arguments of a Service, with the id first
     */
    private static function describe(string $id, Definition $definition, array $aliases): array
    {
        $tags = $definition->getTags();
        unset($tags['container.hot_path'], $tags['container.no_preload']);

        return Lean::of([
            'id' => $id,
            'class' => $definition->getClass() === $id ? null : $definition->getClass(),
            'aliases' => $aliases,
            'tags' => Tree::plain($tags),
            'public' => $definition->isPublic(),
            'shared' => $definition->isShared(),
            'factory' => implode('::', self::values((array) $definition->getFactory())),
            'arguments' => self::values($definition->getArguments()),
            'calls' => self::calls($definition),
        ]);
    }

    /** @return list<string> */
    private static function calls(Definition $definition): array
    {
        $calls = [];
        foreach (array_slice($definition->getMethodCalls(), 0, self::MOST_CALLS) as [$method, $arguments]) {
            $calls[] = Core::shorten($method . '(' . implode(', ', self::values($arguments)) . ')', 200);
        }

        return $calls;
    }

    /**
     * @param array<mixed> $values
     * @return list<string>
     */
    private static function values(array $values): array
    {
        return array_map(self::value(...), array_values($values));
    }

    private static function value(mixed $value): string
    {
        return match (true) {
            // TYPO3's service providers rename what they extend.
            $value instanceof Reference => '@' . preg_replace('/_decorated_\d+$/', '', (string) $value),
            $value instanceof Definition => 'new ' . $value->getClass(),
            $value instanceof ArgumentInterface => count($value->getValues()) . ' services',
            is_array($value) => '[' . count($value) . ' items]',
            is_string($value) => preg_match(self::HARMLESS_TEXT, $value) === 1 ? $value : '(text)',
            default => Core::encode(Tree::plain($value)),
        };
    }
}
