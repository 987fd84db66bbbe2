<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

/**
 * A field that is gone from a data structure, but that records still store a value for.
 *
 * @internal
 */
final readonly class Orphan
{
    /** @param list<int> $uids */
    public function __construct(public string $field, public ?string $nearest, public array $uids) {}
}
