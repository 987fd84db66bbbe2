<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Walk;

use DevMcp\Reader\Fluid\Node\Variable;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * What all renderings together have found of one path on one line.
 *
 * @internal
 */
#[Exclude]
final class Tally
{
    /** The most segments that any rendering is known to have. */
    public int $confirmed = 0;

    /** The fewest segments that a rendering confirms of which nothing more is known. */
    public int $unknownFrom = PHP_INT_MAX;

    /** The rendering that gets furthest before it misses a segment. */
    public ?Reading $miss = null;

    public ?Frame $frame = null;

    public Demand $demand = Demand::Tested;

    public function __construct(public readonly Variable $variable) {}

    public function count(Reading $reading, Frame $frame, Demand $demand): void
    {
        $this->confirmed = max($this->confirmed, $reading->confirmed);
        if ($reading->holder === null) {
            $this->unknownFrom = min($this->unknownFrom, $reading->confirmed);
        } elseif ([$reading->confirmed, $demand->value] > [$this->miss->confirmed ?? -1, $this->demand->value]) {
            $this->miss = $reading;
            $this->frame = $frame;
            $this->demand = $demand;
        }
    }
}
