<?php

declare(strict_types=1);

namespace DevMcp\Tool\Site;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Secret;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Site\DefinedSetting;
use DevMcp\Context\Memo;
use DevMcp\Reader\Site\InvalidSet;
use DevMcp\Reader\Site\SetReader;
use DevMcp\Reader\Site\SettingOrigins;
use DevMcp\Reader\Site\SiteProblem;
use DevMcp\Reader\Site\SiteProblems;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\Tca\Labels;
use DevMcp\Runtime\Native\Core;

/**
 * The fields of site_sets, before they are searched and paged. They are kept, since masking each value takes time.
 *
 * @internal
 */
final readonly class SetTables
{
    public function __construct(
        private SetReader $sets,
        private Sites $sites,
        private SettingOrigins $origins,
        private SiteProblems $problems,
        private Labels $labels,
        private Memo $memo,
    ) {}

    /** @return array<string, mixed> */
    public function ofAllSets(): array
    {
        return $this->memo->get([__METHOD__], function (): array {
            $problems = [];
            foreach ($this->sites->all() as $site) {
                array_push($problems, ...$this->problems->all($site));
            }
            $faults = Lean::of([
                'invalidSets' => Table::of(array_map(self::invalidRow(...), $this->sets->invalid())),
                'problems' => Table::of(array_map(self::problemRow(...), $problems)),
            ]);

            return [...$faults, 'sets' => $this->setsWithTheirSites()];
        });
    }

    /** @return array<string, mixed> */
    public function ofSet(string $name): array
    {
        foreach ($this->sets->invalid() as $invalid) {
            if ($invalid->name === $name) {
                return ['set' => $name, 'invalidSets' => Table::of([self::invalidRow($invalid)])];
            }
        }

        return $this->memo->get([__METHOD__, $name], fn(): array => $this->ofValidSet($name));
    }

    /**
     * @param bool $withDefaults whether to list the settings that nobody has set
     * @return array<string, mixed>
     */
    public function ofSite(string $identifier, bool $withDefaults): array
    {
        $site = $this->sites->named($identifier);

        return $this->memo->get([__METHOD__, $site->getIdentifier(), $withDefaults], fn(): array => [
            'site' => $site->getIdentifier(),
            ...Lean::of(['problems' => Table::of(array_map(self::problemRow(...), $this->problems->all($site)))]),
            'sets' => $this->setsInOrder($site->getSets()),
            'settings' => $this->settingsOfSite($identifier, $withDefaults),
        ]);
    }

    /** @return array<string, mixed> */
    private function ofValidSet(string $name): array
    {
        $set = $this->sets->describe($name);
        $values = [];
        foreach ($set->values as $key => $value) {
            $values[] = ['key' => (string) $key, 'value' => Secret::short((string) $key, $value)];
        }

        return Lean::of([
            'set' => $set->name,
            'label' => $set->label,
            'folder' => $set->folder,
            'sets' => $this->setsInOrder([$set->name]),
            'definitions' => Table::of(array_map($this->definitionRow(...), $set->definitions)),
            'settings' => Table::of($values),
        ]);
    }

    private function setsWithTheirSites(): Table
    {
        $usedBy = [];
        foreach ($this->sites->all() as $identifier => $site) {
            foreach ($this->sets->withDependencies($site->getSets()) as $set) {
                $usedBy[$set->name][] = $identifier;
            }
        }
        $rows = [];
        foreach ($this->sets->all() as $set) {
            $sites = implode(', ', $usedBy[$set->name] ?? []);
            $rows[] = ['set' => $set->name, 'extension' => $set->extension, 'sites' => $sites];
        }

        return Table::of($rows);
    }

    /** @param list<string> $names */
    private function setsInOrder(array $names): Table
    {
        $rows = [];
        foreach ($this->sets->withDependencies($names) as $set) {
            $isNamed = in_array($set->name, $names, true);
            $rows[] = [
                'set' => $set->name,
                'extension' => $set->extension,
                'dependsOn' => $isNamed ? Core::shorten(implode(', ', $set->dependencies), 600) : null,
            ];
        }

        return Table::of($rows);
    }

    private function settingsOfSite(string $identifier, bool $withDefaults): Table
    {
        $site = $this->sites->named($identifier);
        $rows = [];
        foreach ($this->origins->settingsOf($site)->byKey as $key => $setting) {
            if ($setting->isDefault && !$withDefaults) {
                continue;
            }
            $key = (string) $key;
            $overridesDefault = $setting->isDefined() && !$setting->isDefault;
            $rows[] = [
                'key' => $key,
                'value' => Secret::short($key, $site->getSettings()->get($key)),
                'default' => $overridesDefault ? Secret::short($key, $setting->default) : null,
                'setBy' => $setting->isDefault ? 'default' : $setting->setBy,
                'at' => $setting->at,
            ];
        }

        return Table::of($rows);
    }

    /** @return array<string, mixed> */
    private function definitionRow(DefinedSetting $setting): array
    {
        return [
            'key' => $setting->key,
            'type' => $setting->isReadOnly ? "$setting->type, readonly" : $setting->type,
            'default' => Secret::short($setting->key, $setting->default),
            'label' => $this->labels->text($setting->label),
            'choices' => Core::shorten(implode(', ', $setting->choices), 400),
        ];
    }

    /** @return array<string, mixed> */
    private static function invalidRow(InvalidSet $set): array
    {
        return ['set' => $set->name, 'reason' => $set->reason, 'at' => $set->at];
    }

    /** @return array<string, mixed> */
    private static function problemRow(SiteProblem $problem): array
    {
        return [
            'site' => $problem->site,
            'name' => $problem->name,
            'problem' => $problem->message,
            'at' => $problem->at,
        ];
    }
}
