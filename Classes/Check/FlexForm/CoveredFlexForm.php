<?php

declare(strict_types=1);

namespace DevMcp\Check\FlexForm;

use DevMcp\Context\Location;
use DevMcp\Reader\FlexForm\DataStructure;

/**
 * A FlexForm that a covered file defines for one record type, or for all records of a table.
 *
 * @internal
 */
final readonly class CoveredFlexForm
{
    /**
     * @param array<string, string> $criteria the column values of the records that use it
     * @param DataStructure|null $structure null if TYPO3 cannot read it, and $error then says why
     */
    public function __construct(
        public string $table,
        public string $field,
        public array $criteria,
        public Location $at,
        public ?DataStructure $structure,
        public ?string $error = null,
    ) {}
}
