<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Context\Files;

/**
 * The custom elements in an extension's compiled JavaScript.
 *
 * @internal
 */
final class CustomElements
{
    /** The name and the class, as compiled from a decorator or as registered by hand. */
    private const DEFINITION = '/(?|\[\w+\("([a-z]\w*(?:-\w+)+)"\)\],([\w$]+)\)'
        . '|customElements\.define\(["\']([a-z]\w*(?:-\w+)+)["\'], *([\w$]+))/';

    /** @return array<string, Component> by name */
    public static function of(string $extension, string $folder): array
    {
        $scripts = "$folder/Resources/Public/JavaScript";
        $elements = [];
        foreach (Files::below($scripts, '#^(?!.*/Contrib/).*\.js$#') as $file) {
            $module = '@typo3/' . strtr($extension, '_', '-') . substr($file, strlen($scripts));
            $code = (string) file_get_contents($file);
            preg_match_all(self::DEFINITION, $code, $definitions, PREG_SET_ORDER);
            foreach ($definitions as [, $name, $class]) {
                $attributes = implode(', ', self::attributes($code, $class)) ?: 'none declared';
                $elements[$name] = new Component($name, 'element', "attributes: $attributes", $module);
            }
        }

        return $elements;
    }

    /** @return list<string> */
    private static function attributes(string $code, string $class): array
    {
        $decoratedProperty = '/\[\w+\(\{([^\]]*)\}\)\],' . preg_quote($class, '/') . '\.prototype,"(\w+)"/';
        preg_match_all($decoratedProperty, $code, $properties, PREG_SET_ORDER);
        $attributes = [];
        foreach ($properties as [, $options, $property]) {
            $hasNoAttribute = preg_match('/attribute:!1|^(context|slot):/', $options) === 1;
            if ($hasNoAttribute) {
                continue;
            }
            $isRenamed = preg_match('/attribute:"([\w-]+)"/', $options, $given) === 1;
            $attributes[] = $isRenamed ? $given[1] : strtolower($property);
        }

        return $attributes;
    }
}
