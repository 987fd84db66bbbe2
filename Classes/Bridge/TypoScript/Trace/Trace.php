<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Trace;

use DevMcp\Bridge\TypoScript\Ast;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Compiled TypoScript with all that happened on the way.
 *
 * @internal
 */
#[Exclude]
final readonly class Trace
{
    /**
     * @param array<string, list<Write>> $history by path, oldest first
     * @param list<Branch> $branches
     * @param list<Slip> $slips
     * @param Obstacle|null $overLimit the first statement that was past a limit
     */
    public function __construct(
        public Ast $ast,
        public array $history,
        public array $branches,
        public array $slips,
        public ?Obstacle $cycle,
        public ?Obstacle $overLimit,
    ) {}
}
