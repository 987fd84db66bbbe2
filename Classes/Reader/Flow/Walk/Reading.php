<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Walk;

use DevMcp\Reader\Flow\Shape\Facts;
use DevMcp\Reader\Flow\Shape\Shape;
use DevMcp\Reader\Flow\Shape\Unknown;
use DevMcp\Reader\Flow\Variables;
use DevMcp\Reader\Fluid\Node\Variable;

/**
 * What becomes of one path in one scope.
 *
 * @internal
 */
final readonly class Reading
{
    /**
     * @param int $confirmed how many of its first segments are known to exist
     * @param Shape|null $holder what lacks the segment after those; null if nothing is known to be missing
     */
    private function __construct(public Shape $shape, public int $confirmed, public ?Shape $holder) {}

    public static function of(Variable $variable, Variables $variables, Facts $facts): self
    {
        $segments = $variable->knownSegments();
        $shape = $variables->asArray();
        foreach ($segments as $position => $segment) {
            $member = $shape->member($segment, $facts);
            if ($member === null) {
                return new self(new Unknown(), $position, $shape);
            }
            $isGuess = $member instanceof Unknown && !$shape->isExact($facts);
            if ($isGuess && !in_array($segment, $shape->names($facts), true)) {
                return new self($member, $position, null);
            }
            $shape = $member;
        }

        return new self(str_contains($variable->path, '{') ? new Unknown() : $shape, count($segments), null);
    }
}
