<?php

declare(strict_types=1);

namespace DevMcp\Check\Fixture;

/**
 * Changes to the test site, and all findings that the rule must then report.
 *
 * @internal
 */
final class FixtureCase
{
    /** @var list<Step> */
    public array $steps = [];

    /** @param int|null $major null if it holds on every major */
    public function __construct(
        public readonly string $title,
        public readonly bool $isWrong,
        public readonly ?int $major,
    ) {}
}
