<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Context\Memo;
use TYPO3\CMS\Core\Settings\SettingDefinition;
use TYPO3\CMS\Core\Settings\SettingsTypeRegistry;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Set\SetRegistry;
use TYPO3\CMS\Core\Site\SiteSettingsFactory;
use TYPO3\CMS\Core\Site\SiteSettingsProvider;

/**
 * Who set each setting of a site, found by going through its sets and its own file in core's order.
 *
 * @internal
 * @phpstan-type Origin array{by: string, at: ?string, isDefault: bool}
 * @phpstan-type Setting array{origin: ?Origin, definition: ?SettingDefinition, rejected: list<?string>}
 */
final readonly class SettingOrigins
{
    public function __construct(
        private SetRegistry $sets,
        private SiteSettingsFactory $factory,
        private SettingsTypeRegistry $types,
        private SetFolders $folders,
        private Installation $installation,
        private Memo $memo,
    ) {}

    /**
     * @return array<string, Setting> `rejected` has the places of values that do not fit the type, which core ignores
     */
    public function of(Site $site): array
    {
        return $this->memo->get([self::class, $site->getIdentifier()], function () use ($site): array {
            $settings = [];
            foreach ($this->sets->getSets(...$site->getSets()) as $set) {
                $folder = $this->folders->of($set->name);
                $definedAt = $this->places($folder, ['settings.definitions.yaml' => 'settings.', 'config.yaml' => 'settingsDefinitions.']);
                foreach ($set->settingsDefinitions as $definition) {
                    $origin = ['by' => $set->name, 'at' => $definedAt($definition->key), 'isDefault' => true];
                    $settings[$definition->key] = ['origin' => $origin, 'definition' => $definition, 'rejected' => []];
                }
                $settings = $this->apply($settings, $set->settings, $set->name, $folder);
            }
            $own = $this->factory->loadLocalSettings($site->getIdentifier()) ?? $site->getRawConfiguration()['settings'] ?? [];
            return $this->apply($settings, $own, 'site', $this->installation->project->config . '/sites/' . $site->getIdentifier());
        });
    }

    public function settingsOf(Site $site): Settings
    {
        $settings = [];
        foreach ($this->of($site) as $key => ['origin' => $origin, 'definition' => $definition]) {
            $settings[$key] = new Setting($definition?->type, $definition?->default);
            $settings[$key]->setBy = $origin['by'] ?? null;
            $settings[$key]->isDefault = $origin['isDefault'] ?? true;
            if (isset($origin['at'])) {
                [$file, $line] = explode(':', "$origin[at]:");
                $settings[$key]->at = Location::inFile($file, (int) $line ?: null);
            }
        }

        return new Settings($settings);
    }

    /**
     * @deprecated Use settingsOf($site)->locate($constant).
     *
     * @param array<string, Setting> $settings
     */
    public static function placeIn(array $settings, string $constant): string
    {
        $origin = ($settings[$constant] ?? $settings[preg_replace('/\.[^.]*$/', '', $constant)] ?? null)['origin'] ?? null;
        return $origin['at'] ?? 'settings of ' . ($origin['by'] ?? 'the site');
    }

    /**
     * @param array<string, Setting> $settings
     * @param array<mixed> $values
     * @return array<string, Setting>
     */
    private function apply(array $settings, array $values, string $by, ?string $folder): array
    {
        $placeOf = $this->places($folder, ['settings.yaml' => '', 'config.yaml' => 'settings.']);
        $definitions = array_filter(array_map(static fn(array $setting): ?SettingDefinition => $setting['definition'], $settings));
        foreach ((new SiteSettingsProvider($values))->getProvidedSettings($definitions) as $value) {
            $setting = $settings[$value->key] ?? ['origin' => null, 'definition' => null, 'rejected' => []];
            $definition = $value->definition;
            if ($definition !== null && $this->types->has($definition->type) && !$this->types->get($definition->type)->validate($value->value, $definition)) {
                $setting['rejected'][] = $placeOf($value->key);
            } else {
                $setting['origin'] = ['by' => $by, 'at' => $placeOf($value->key), 'isDefault' => false];
            }
            $settings[$value->key] = $setting;
        }
        return $settings;
    }

    /**
     * @param array<string, string> $files with the prefix that keys have in each; the first that exists counts
     * @return \Closure(string): ?string the file, and the line unless the key comes from an import
     */
    private function places(?string $folder, array $files): \Closure
    {
        foreach ($folder === null ? [] : $files as $name => $prefix) {
            if (is_file("$folder/$name")) {
                [$file, $lines] = [$this->installation->relative("$folder/$name"), YamlKeys::lines("$folder/$name")];
                // Core escapes the dots of a key that no set defines.
                return static fn(string $key): string => rtrim("$file:" . ($lines[$prefix . stripslashes($key)] ?? ''), ':');
            }
        }
        return static fn(string $key): ?string => null;
    }
}
