<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Nearest;
use DevMcp\Answer\Secret;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Tca\Labels;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Set\SetDefinition;
use TYPO3\CMS\Core\Site\Set\SetRegistry;
use TYPO3\CMS\Core\Utility\ArrayUtility;

/**
 * Describes sets, and the settings that a site gets from them.
 *
 * @internal
 */
final readonly class SetReader
{
    public function __construct(
        private SetRegistry $registry,
        private SetFolders $folders,
        private SettingOrigins $origins,
        private Sites $sites,
        private Extensions $extensions,
        private Labels $labels,
        private Installation $installation,
        private Memo $memo,
    ) {}

    /**
     * @return array<string, mixed>
     */
    public function overview(): array
    {
        return $this->memo->get([__METHOD__], function (): array {
            $usedBy = $problems = [];
            foreach ($this->sites->all() as $identifier => $site) {
                array_push($problems, ...$this->problems($site));
                foreach ($this->registry->getSets(...$site->getSets()) as $set) {
                    $usedBy[$set->name][] = $identifier;
                }
            }
            $row = fn(SetDefinition $set): array => ['set' => $set->name, 'extension' => $this->owner($set), 'sites' => implode(', ', $usedBy[$set->name] ?? [])];
            return Lean::of(['invalidSets' => Table::of($this->invalid()), 'problems' => Table::of($problems)])
                + ['sets' => Table::of(array_map($row, $this->registry->getAllSets()))];
        });
    }

    /**
     * @return array<string, mixed>
     */
    public function set(string $name): array
    {
        foreach (array_filter($this->invalid(), static fn(array $invalid): bool => $invalid['set'] === $name) as $invalid) {
            return ['set' => $name, 'invalidSets' => Table::of([$invalid])];
        }
        $set = $this->registry->getAllSets()[Miss::unlessKey($name, $this->registry->getAllSets(), 'set')];
        return $this->memo->get([__METHOD__, $set->name], function () use ($set): array {
            $definitions = $values = [];
            foreach ($set->settingsDefinitions as $definition) {
                $definitions[] = [
                    'key' => $definition->key,
                    'type' => $definition->type . ($definition->readonly ? ', readonly' : ''),
                    'default' => Secret::short($definition->key, $definition->default),
                    'label' => $this->labels->text($definition->label),
                    'choices' => $definition->enum === [] ? null : Core::shorten(implode(', ', array_keys($definition->enum)), 400),
                ];
            }
            foreach (ArrayUtility::flattenPlain($set->settings) as $key => $value) {
                $values[] = ['key' => $key = stripslashes((string) $key), 'value' => Secret::short($key, $value)];
            }
            $folder = $this->folders->of($set->name);
            return Lean::of([
                'set' => $set->name,
                'label' => $this->labels->text($set->label),
                'folder' => $folder === null ? null : $this->installation->relative($folder),
                'sets' => $this->inOrder([$set->name]),
                'definitions' => Table::of($definitions),
                'settings' => Table::of($values),
            ]);
        });
    }

    /**
     * @param bool $withDefaults whether to list the settings that nobody has set
     * @return array<string, mixed>
     */
    public function site(Site $site, bool $withDefaults): array
    {
        return $this->memo->get([__METHOD__, $site->getIdentifier(), $withDefaults], function () use ($site, $withDefaults): array {
            $rows = [];
            foreach ($this->origins->of($site) as $key => ['origin' => $origin, 'definition' => $definition]) {
                $isDefault = $origin['isDefault'] ?? true;
                $rows[] = $isDefault && !$withDefaults ? null : [
                    'key' => $key = (string) $key,
                    'value' => Secret::short($key, $site->getSettings()->get($key)),
                    'default' => $isDefault || $definition === null ? null : Secret::short($key, $definition->default),
                    'setBy' => $isDefault ? 'default' : $origin['by'] ?? null,
                    'at' => $origin['at'] ?? null,
                ];
            }
            return ['site' => $site->getIdentifier()]
                + Lean::of(['problems' => Table::of($this->problems($site))])
                + ['sets' => $this->inOrder($site->getSets()), 'settings' => Table::of(array_filter($rows))];
        });
    }

    /**
     * @param list<string> $names
     */
    private function inOrder(array $names): Table
    {
        $row = fn(SetDefinition $set): array => [
            'set' => $set->name,
            'extension' => $this->owner($set),
            'dependsOn' => in_array($set->name, $names, true) ? Core::shorten(implode(', ', $set->dependencies), 600) : null,
        ];
        return Table::of(array_map($row, $this->registry->getSets(...$names)));
    }

    private function owner(SetDefinition $set): ?string
    {
        $folder = $this->folders->of($set->name);
        return $folder === null ? null : $this->extensions->ownerOf($folder);
    }

    /**
     * @return list<array{set: string, reason: string, at: ?string}>
     */
    public function invalid(): array
    {
        $rows = [];
        foreach (array_filter($this->registry->getInvalidSets(), static fn(array $invalid): bool => $invalid['name'] !== '') as $invalid) {
            $folder = $this->folders->of($invalid['name']);
            $rows[] = ['set' => $invalid['name'], 'reason' => $invalid['error']->value . ': ' . $invalid['context'], 'at' => $folder === null ? null : $this->installation->relative($folder)];
        }
        foreach ($this->folders->unparsable() as $place => $message) {
            $rows[] = ['set' => '', 'reason' => $this->installation->project->relative($message), 'at' => $this->installation->project->relative($place)];
        }
        return $rows;
    }

    /**
     * @return list<array{site: string, name: string, problem: string, at: ?string}>
     */
    public function problems(Site $site): array
    {
        $found = [];
        $add = static function (string $name, string $problem, ?string $at, array $known = []) use (&$found, $site): void {
            $nearest = Nearest::one($name, array_keys($known));
            $found[] = ['site' => $site->getIdentifier(), 'name' => $name, 'problem' => $problem . ($nearest === null ? '' : " Nearest: $nearest"), 'at' => $at];
        };
        $configuration = $this->sites->file($site);
        foreach (array_filter($site->getSets(), fn(string $name): bool => !$this->registry->hasSet($name)) as $name) {
            $add($name, 'This set does not exist or is invalid.', $configuration, $this->registry->getAllSets());
        }
        $settings = $this->origins->of($site);
        $defined = array_filter($settings, static fn(array $setting): bool => $setting['definition'] !== null);
        foreach ($settings as $key => ['origin' => $origin, 'definition' => $definition, 'rejected' => $rejected]) {
            if ($definition === null) {
                $add(stripslashes((string) $key), "None of the site's sets defines this setting.", $origin['at'] ?? null, $defined);
            }
            foreach ($rejected as $place) {
                $add((string) $key, "The value is no valid {$definition?->type}, so it is ignored.", $place);
            }
        }
        return $found;
    }
}
