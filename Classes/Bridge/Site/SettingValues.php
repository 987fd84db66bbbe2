<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Site;

use TYPO3\CMS\Core\Settings\SettingDefinition;
use TYPO3\CMS\Core\Settings\SettingsTypeRegistry;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Set\SetDefinition;
use TYPO3\CMS\Core\Site\SiteSettingsFactory;
use TYPO3\CMS\Core\Site\SiteSettingsProvider;

/**
 * Reads the values of settings as core does.
 *
 * @internal
 */
final readonly class SettingValues
{
    public function __construct(private SiteSettingsFactory $factory, private SettingsTypeRegistry $types) {}

    /** @return array<mixed> those of its settings.yaml, or else of its config.yaml */
    public function ofSite(Site $site): array
    {
        return $this->factory->loadLocalSettings($site->getIdentifier())
            ?? $site->getRawConfiguration()['settings']
            ?? [];
    }

    /**
     * @param array<mixed> $values flat or nested, as in YAML
     * @param list<SetDefinition> $sets those whose definitions are known by now
     * @return array<string, bool> by the key of each value: whether core accepts it
     */
    public function verdicts(array $values, array $sets): array
    {
        $definitions = [];
        foreach ($sets as $set) {
            foreach ($set->settingsDefinitions as $definition) {
                $definitions[$definition->key] = $definition;
            }
        }
        $verdicts = [];
        foreach ((new SiteSettingsProvider($values))->getProvidedSettings($definitions) as $setting) {
            $verdicts[$setting->key] = $this->fits($setting->value, $setting->definition);
        }

        return $verdicts;
    }

    private function fits(mixed $value, ?SettingDefinition $definition): bool
    {
        if ($definition === null || !$this->types->has($definition->type)) {
            return true;
        }

        return $this->types->get($definition->type)->validate($value, $definition);
    }
}
