<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

/**
 * What keeps a field, an item or a whole form from a user.
 *
 * @internal
 */
enum ReasonKind: string
{
    case RecordType = 'record type';
    case Exclude = 'exclude';
    case PageTsConfig = 'Page TSconfig';
    case UserTsConfig = 'User TSconfig';
    case DisplayCondition = 'display condition';
    case Translation = 'translation';
    case GroupRight = 'group right';
    case FormEngine = 'form engine';
}
