<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;

/**
 * The TypoScript of the Extbase plugin that a content object renders.
 *
 * @internal
 */
final class PluginSetup
{
    /** Merged in Extbase's order. Null if the object renders no plugin. */
    public static function of(Compiled $setup, string $path): ?Node
    {
        [$object] = $setup->find($path);
        if ($setup->typeOf($object) !== 'EXTBASEPLUGIN') {
            // The template named Generic renders this.
            $inner = $object->at('20');

            return $inner !== null && $setup->typeOf($inner) === 'EXTBASEPLUGIN' ? self::of($setup, "$path.20") : null;
        }
        $extension = strtolower((string) $object->at('extensionName')?->value);
        $plugin = strtolower((string) $object->at('pluginName')?->value);
        $merged = new Node();
        foreach (['config.tx_extbase', "plugin.tx_$extension", "plugin.tx_{$extension}_$plugin"] as $layer) {
            if ($setup->root->at($layer) !== null) {
                $merged = $merged->overlaidBy($setup->find($layer)[0]);
            }
        }

        return $merged->overlaidBy($object);
    }
}
