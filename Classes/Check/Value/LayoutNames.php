<?php

declare(strict_types=1);

namespace DevMcp\Check\Value;

use DevMcp\Check\TypoScript\Compilations;

/**
 * The backend layouts that the Page TSconfig of the sites defines.
 *
 * @internal
 */
final readonly class LayoutNames
{
    public const PREFIX = 'pagets__';

    public function __construct(private Compilations $compilations) {}

    /** @return list<string> as a page stores them */
    public function all(): array
    {
        $names = [];
        foreach ($this->compilations->tsConfigs() as $tsConfig) {
            foreach (array_keys($tsConfig->root->at('mod.web_layout.BackendLayouts')?->children() ?? []) as $key) {
                $names[] = self::PREFIX . $key;
            }
        }

        return array_values(array_unique($names));
    }
}
