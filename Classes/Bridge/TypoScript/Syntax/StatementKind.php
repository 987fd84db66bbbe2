<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Syntax;

/**
 * @internal
 */
enum StatementKind
{
    /** `a = b`, or a value in parentheses. */
    case Assignment;
    /** `a := addToList(b)` */
    case Modifier;
    /** `a < b` */
    case Copy;
    /** `a =< b` */
    case Reference;
    /** `a >` */
    case Removal;
    case BlockStart;
    case BlockEnd;
    case Condition;
    case ConditionElse;
    /** `[END]` or `[GLOBAL]` */
    case ConditionEnd;
    case Import;
    /** `<INCLUDE_TYPOSCRIPT: …>` */
    case OldInclude;
    case Comment;
    case UnclosedComment;
    case UnclosedValue;
    /** A path that is followed by something other than an operator. */
    case MissingOperator;
    case Invalid;

    public function hasPath(): bool
    {
        return match ($this) {
            self::Assignment, self::Modifier, self::Copy, self::Reference, self::Removal, self::BlockStart => true,
            default => false,
        };
    }

    public function isPartOfCondition(): bool
    {
        return $this === self::Condition || $this === self::ConditionElse || $this === self::ConditionEnd;
    }

    /** Core cuts the text into pieces at conditions and imports, and no block reaches from one piece into the next. */
    public function endsAllBlocks(): bool
    {
        return $this === self::Import || $this->isPartOfCondition();
    }
}
