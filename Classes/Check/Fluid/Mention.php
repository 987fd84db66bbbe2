<?php

declare(strict_types=1);

namespace DevMcp\Check\Fluid;

use DevMcp\Context\Location;
use DevMcp\Reader\Fluid\Node\Template;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Source;

/**
 * The name of a partial, a layout or a TypoScript object, as a template gives it.
 *
 * @internal
 */
final readonly class Mention
{
    /** @param bool $mayNeverBeRendered whether it is switched off, or for an extension that is not installed */
    private function __construct(
        public string $name,
        public Location $at,
        public bool $mayNeverBeRendered,
        public bool $isUnderCondition,
    ) {}

    /** @return iterable<self> the values of one ViewHelper's argument, unless they are computed or may be missing */
    public static function allIn(Source $source, string $viewHelper, string $argument): iterable
    {
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            $name = $call->name === $viewHelper ? (string) $call->literal($argument) : '';
            if ($name !== '' && !self::mayFindNothing($call)) {
                $isIdle = Template::of($source)->importsAbsentViewHelpers() || self::isSwitchedOff($call);

                yield new self($name, $source->at($call->line), $isIdle, self::isUnderCondition($call));
            }
        }
    }

    /** Whether an `f:render` is prepared for a partial or a section that does not exist. */
    public static function mayFindNothing(ViewHelperCall $call): bool
    {
        return $call->has('optional') || $call->has('default') || $call->has('delegate');
    }

    private static function isUnderCondition(ViewHelperCall $call): bool
    {
        $parent = $call->parent();

        return $parent !== null && ($parent->name === 'f:if' || self::isUnderCondition($parent));
    }

    private static function isSwitchedOff(ViewHelperCall $call): bool
    {
        $parent = $call->parent();
        if ($parent === null) {
            return false;
        }
        $neverHolds = $parent->name === 'f:if' && in_array($parent->literal('condition'), ['0', 'false'], true);
        $isElse = $call->name === 'f:else' || in_array($call, $parent->arguments['else']->value ?? [], true);

        return ($neverHolds && !$isElse) || self::isSwitchedOff($parent);
    }
}
