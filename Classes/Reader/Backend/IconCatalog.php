<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Reader\Source\File;

/**
 * The icons, for the search: from the registry, or while TYPO3 is down from the files that feed it.
 *
 * @phpstan-import-type Thing from Lookup
 * @phpstan-import-type Icon from Icons
 *
 * @internal
 */
final readonly class IconCatalog
{
    public function __construct(private Folders $folders, private Installation $installation, private ?Icons $registry = null) {}

    /** @return iterable<Thing> */
    public function things(): iterable
    {
        $synonyms = Lookup::synonyms('icons');
        foreach ($this->registry?->all() ?? $this->fromFiles() as $identifier => $icon) {
            $identifier = (string) $identifier;
            yield [
                'names' => [$identifier],
                'title' => $identifier,
                'body' => $synonyms($identifier),
                'weight' => (str_starts_with($identifier, 'actions-') ? 1.0 : 0.8) * ($icon['aliasOf'] === null && $icon['deprecated'] === null ? 1.0 : 0.85) * 0.95 ** substr_count($identifier, '-'),
                'data' => ['identifier' => $identifier, 'aliasOf' => $icon['aliasOf'], 'deprecated' => $icon['deprecated']]
                    + ['source' => preg_replace('~^EXT:core/Resources/Public/Icons/(T3Icons|Flags)/.*~', 'core', (string) $icon['source']), 'at' => $icon['at']],
            ];
        }
    }

    /** @return array<string, Icon> */
    private function fromFiles(): array
    {
        $icon = static fn(string $source, ?string $aliasOf = null, ?string $at = null): array => ['source' => $source, 'aliasOf' => $aliasOf, 'deprecated' => null, 'at' => $at];
        $declared = json_decode((string) @file_get_contents($this->installation->project->corePath() . '/Resources/Public/Icons/T3Icons/icons.json'), true);
        $icons = array_map(static fn(): array => $icon('core'), $declared['icons'] ?? []) + array_map(static fn(string $original): array => $icon('core', $original), $declared['aliases'] ?? []);
        foreach ($this->folders->all() as $folder) {
            $file = new File("$folder/Configuration/Icons.php", $this->installation->relative("$folder/Configuration/Icons.php"), 'php');
            foreach ($file->matches('/[\'"]([\w.-]+)[\'"]\s*=>\s*\[[^][]*?[\'"](?:source|sprite)[\'"]\s*=>\s*[\'"]([^\'"]+)/') as $at => [, $identifier, $source]) {
                $icons[$identifier] = $icon($source, null, $at);
            }
        }

        return $icons;
    }
}
