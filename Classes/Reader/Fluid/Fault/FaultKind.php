<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Fault;

/**
 * @internal
 */
enum FaultKind
{
    case UnknownNamespace;
    case UnknownViewHelper;
    case UnknownArgument;
    case MissingArgument;
    case BrokenClass;
    case Other;
}
