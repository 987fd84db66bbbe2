<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Context\Location;

/**
 * All settings of one site.
 *
 * @internal
 */
final readonly class Settings
{
    /** @param array<string, Setting> $byKey */
    public function __construct(public array $byKey) {}

    /** @param string $constant the key of a setting, or of one item of a setting that is a list */
    public function locate(string $constant): Location
    {
        $setting = $this->byKey[$constant] ?? $this->byKey[preg_replace('/\.[^.]*$/', '', $constant)] ?? null;

        return $setting->at ?? Location::described('settings of ' . ($setting->setBy ?? 'the site'));
    }

    /** @return list<string> */
    public function definedKeys(): array
    {
        $defined = array_filter($this->byKey, static fn(Setting $setting): bool => $setting->isDefined());

        return array_map(strval(...), array_keys($defined));
    }
}
