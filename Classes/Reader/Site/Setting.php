<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Context\Location;

/**
 * One setting of a site, with who set it and where.
 *
 * @internal
 */
final class Setting
{
    /** The name of a set, or "site". Null if only core knows where the value comes from. */
    public ?string $setBy = null;

    /** Where the value in effect stands. */
    public ?Location $at = null;

    /** Whether the value is still that of the definition. */
    public bool $isDefault = true;

    /** @var list<Location|null> the places of values that do not fit the type, which core ignores */
    public array $rejected = [];

    /** @param string|null $type null if none of the site's sets defines the setting */
    public function __construct(public readonly ?string $type = null, public readonly mixed $default = null) {}

    public function isDefined(): bool
    {
        return $this->type !== null;
    }
}
