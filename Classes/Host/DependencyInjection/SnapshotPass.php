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
    public function process(ContainerBuilder $container): void
    {
        if (!Installation::isServed()) {
            return;
        }
        $aliases = [];
        foreach ($container->getAliases() as $alias => $target) {
            $aliases[(string) $target][] = $alias;
        }
        $lines = '';
        foreach ($container->getDefinitions() as $id => $definition) {
            if (!str_starts_with($id, '.') && !$definition->isAbstract() && !$definition->hasErrors() && !$definition->hasTag('container.excluded')) {
                $lines .= Core::encode(self::describe($id, $definition, preg_grep('/^\./', $aliases[$id] ?? [], PREG_GREP_INVERT) ?: [])) . "\n";
            }
        }
        file_put_contents(Installation::current()->generation . Services::SNAPSHOT, $lines);
    }

    /**
     * @param array<string> $aliases
     * @return array<string, mixed>
     */
    private static function describe(string $id, Definition $definition, array $aliases): array
    {
        $calls = array_map(static fn(array $call): string => $call[0] . '(' . implode(', ', array_map(self::value(...), $call[1])) . ')', $definition->getMethodCalls());

        return Lean::of([
            'id' => $id,
            'class' => $definition->getClass() === $id ? null : $definition->getClass(),
            'aliases' => array_values($aliases),
            'tags' => Tree::plain(array_diff_key($definition->getTags(), ['container.hot_path' => 0, 'container.no_preload' => 0])),
            'public' => $definition->isPublic(),
            'shared' => $definition->isShared(),
            'factory' => $definition->getFactory() === null ? null : implode('::', array_map(self::value(...), (array) $definition->getFactory())),
            'arguments' => array_values(array_map(self::value(...), $definition->getArguments())),
            'calls' => array_map(static fn(string $call): string => Core::shorten($call, 200), array_slice($calls, 0, 20)),
        ]);
    }

    private static function value(mixed $value): string
    {
        return match (true) {
            // TYPO3's service providers rename what they extend.
            $value instanceof Reference => '@' . preg_replace('/_decorated_\d+$/', '', (string) $value),
            $value instanceof Definition => 'new ' . $value->getClass(),
            $value instanceof ArgumentInterface => count($value->getValues()) . ' services',
            is_array($value) => '[' . count($value) . ' items]',
            // Any other text may be a key or password, and here no name tells.
            is_string($value) => preg_match('/^[\w\\\\]*\\\\\w+$|^%.*%$|^[a-z][a-zA-Z._-]{0,39}$/D', $value) === 1 ? $value : '(text)',
            default => Core::encode(Tree::plain($value)),
        };
    }
}
