<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Trace;

use DevMcp\Context\Location;

/**
 * A condition, or its [ELSE], with the paths that the statements in it name.
 *
 * @internal
 */
final readonly class Branch
{
    /**
     * @param string $expression as it is written
     * @param array<string, bool> $paths true where the statement affects all that lies below the path
     */
    public function __construct(
        public string $expression,
        public bool $isElse,
        public Location $at,
        public array $paths,
    ) {}
}
