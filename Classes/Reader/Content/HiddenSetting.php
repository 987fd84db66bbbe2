<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Context\Location;

/**
 * A setting of TypoScript that a plugin does not get, since its element stores an empty value of that name.
 *
 * @internal
 */
final readonly class HiddenSetting
{
    /**
     * @param string $value with any secret masked
     * @param string|null $via the constants and site settings that it came through
     */
    public function __construct(
        public string $field,
        public string $value,
        public ?Location $at,
        public ?string $via,
    ) {}
}
