<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Trace;

/**
 * @internal
 */
enum SlipKind
{
    /** The subject is the constant. */
    case UndefinedConstant;
    /** The subject is the whole use, such as {$a ?? b}. */
    case BareFallback;
    /** The subject is the path that was to be copied. */
    case MissingCopySource;
    /** The subject is the path of the reference, which an assignment does not replace. */
    case AssignmentToReference;
    /** The subject is the name of a modifier that core does not have itself. */
    case UnknownModifier;
}
