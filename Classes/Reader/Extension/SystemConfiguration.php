<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

use DevMcp\Answer\Miss;
use DevMcp\Answer\Tree;
use DevMcp\Bridge\Database\SessionLimits;
use DevMcp\Bridge\Extension\ConfigurationTemplates;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Runtime\Native\Core;

/**
 * Reads TYPO3_CONF_VARS. Nothing leaves here unmasked.
 *
 * @internal
 */
final readonly class SystemConfiguration
{
    public function __construct(private Extensions $extensions, private ConfigurationTemplates $templates) {}

    /** @param string $path below the extension's configuration, if one is named */
    public function read(string $path, ?string $extension): ConfiguredValue
    {
        $tree = SessionLimits::removeFrom($GLOBALS['TYPO3_CONF_VARS']);
        $path = (string) preg_replace('#^/?TYPO3_CONF_VARS(/|$)#', '', $path);
        if ($extension === null) {
            return self::valueAt($tree, $path);
        }
        $key = Miss::unlessKey($extension, $this->extensions->active() + $tree['EXTENSIONS'], 'extension');
        $path = "EXTENSIONS/$key/" . trim($path, '/');
        if (isset($tree['EXTENSIONS'][$key])) {
            return self::valueAt($tree, $path);
        }
        $defaults = $this->templates->defaultsOf($key);
        $tree['EXTENSIONS'][$key] = $defaults;
        $note = $defaults === []
            ? 'This extension has no configuration.'
            : 'Nothing is stored yet. These are the defaults of ext_conf_template.txt.';

        return self::valueAt($tree, $path, $note);
    }

    /** @param array<mixed> $tree */
    private static function valueAt(array $tree, string $path, ?string $note = null): ConfiguredValue
    {
        $keys = Tree::keysOf($tree, $path, '/');
        // The keys above a value may be what makes it a secret, so it is masked below them.
        $branch = Tree::plain(Tree::at($tree, $keys));
        foreach (array_reverse($keys) as $key) {
            $branch = [$key => $branch];
        }

        return new ConfiguredValue($keys, Tree::at(Core::call('mask', $branch), $keys), $note);
    }
}
