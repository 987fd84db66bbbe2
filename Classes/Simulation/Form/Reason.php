<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Context\Location;

/**
 * Why a user does not see something, and where that is set.
 *
 * @internal
 */
final readonly class Reason
{
    public function __construct(public ReasonKind $kind, public string $text, public ?Location $at) {}

    /** @param string $field the field of be_groups that would allow it */
    public static function groupRight(string $text, string $field): self
    {
        return new self(ReasonKind::GroupRight, $text, self::inGroups($field));
    }

    /** A field in all groups of the current user. */
    public static function inGroups(string $field): Location
    {
        $groups = implode(',', $GLOBALS['BE_USER']->userGroupsUID);
        if ($groups === '') {
            return Location::described("$field of a group (the user has none)");
        }

        return Location::described("be_groups:$groups:$field");
    }
}
