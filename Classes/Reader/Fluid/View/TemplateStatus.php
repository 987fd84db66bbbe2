<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\View;

/**
 * @internal
 */
enum TemplateStatus
{
    case Wins;
    case Shadowed;
    /** The object has neither `templateName`, `template` nor `file`. */
    case NotNamed;
    case NameIsComputed;
    case RootPathIsComputed;
    /** What `file` names does not exist. */
    case FileIsMissing;
    case InNoRootPath;
}
