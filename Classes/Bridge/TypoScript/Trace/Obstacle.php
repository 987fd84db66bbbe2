<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Trace;

use DevMcp\Bridge\TypoScript\Limits;
use DevMcp\Context\Location;
use DevMcp\Runtime\Failure;

/**
 * A statement that was left out, because carrying it out would have used up the memory or the stack.
 *
 * @internal
 */
final readonly class Obstacle
{
    private function __construct(public Location $at, public string $message, public string $fix) {}

    public static function importCycle(Location $at): self
    {
        return new self(
            $at,
            'This import leads back to the file that it stands in, so TYPO3 reads it until memory runs out.',
            'Remove it. If it has a wildcard or names a folder, move this file out of that folder or list the files.',
        );
    }

    public static function pathTooDeep(Location $at): self
    {
        return self::overLimit($at, 'makes a path of more than ' . Limits::DEPTH . ' keys');
    }

    public static function copiedTooOften(Location $at): self
    {
        return self::overLimit($at, 'makes a chain of more than ' . Limits::COPIES_IN_A_CHAIN . ' copies');
    }

    public static function copyTooLarge(Location $at): self
    {
        return self::overLimit($at, 'copies more than ' . Limits::VALUES_IN_A_COPY . ' values');
    }

    public function asFailure(): Failure
    {
        return new Failure("$this->at: $this->message $this->fix");
    }

    private static function overLimit(Location $at, string $deed): self
    {
        return new self(
            $at,
            "This statement $deed, which is the limit of what is compiled here.",
            'Look for blocks that are not closed, and for copies of a path into itself.',
        );
    }
}
