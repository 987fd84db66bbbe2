<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Site;

use TYPO3\CMS\Core\Site\Set\SetDefinition;
use TYPO3\CMS\Core\Site\Set\SetError;
use TYPO3\CMS\Core\Site\Set\SetRegistry;
use TYPO3\CMS\Core\Utility\ArrayUtility;

/**
 * The site sets of all extensions.
 *
 * @internal
 */
final readonly class KnownSets
{
    public function __construct(private SetRegistry $registry) {}

    /** @return array<string, SetDefinition> the valid ones, by name */
    public function all(): array
    {
        return $this->registry->getAllSets();
    }

    /**
     * @param list<string> $names
     * @return list<SetDefinition> each after those that it depends on
     */
    public function withDependencies(array $names): array
    {
        return $this->registry->getSets(...$names);
    }

    /** @return list<RejectedSet> without those whose YAML cannot be parsed, which core has under one empty name */
    public function rejected(): array
    {
        $rejected = [];
        foreach ($this->registry->getInvalidSets() as ['name' => $name, 'error' => $error, 'context' => $context]) {
            if ($name === '') {
                continue;
            }
            // Core writes a dependency that is missing further down as `direct[indirect]`.
            $dependency = $error === SetError::missingDependency ? explode('[', $context)[0] : null;
            $rejected[] = new RejectedSet($name, "$error->value: $context", $dependency);
        }

        return $rejected;
    }

    /** @return list<DefinedSetting> */
    public static function definitionsOf(SetDefinition $set): array
    {
        $settings = [];
        foreach ($set->settingsDefinitions as $definition) {
            $settings[] = new DefinedSetting(
                $definition->key,
                $definition->type,
                $definition->readonly,
                $definition->default,
                $definition->label,
                array_keys($definition->enum),
            );
        }

        return $settings;
    }

    /** @return array<string, mixed> the values that the set gives to settings, by their whole key */
    public static function valuesOf(SetDefinition $set): array
    {
        $values = [];
        foreach (ArrayUtility::flattenPlain($set->settings) as $key => $value) {
            // Core escapes the dots within a key.
            $values[stripslashes((string) $key)] = $value;
        }

        return $values;
    }
}
