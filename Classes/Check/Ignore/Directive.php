<?php

declare(strict_types=1);

namespace DevMcp\Check\Ignore;

use DevMcp\Check\Finding;
use DevMcp\Context\Location;

/**
 * One wish to silence findings: a code in a comment, or an entry of the project's file.
 *
 * @internal
 */
interface Directive
{
    /** Null for all codes. */
    public function code(): ?string;

    /** Where it is written. */
    public function location(): Location;

    /** Whether a finding of its code at this place is meant. */
    public function covers(Finding $finding): bool;

    /** Whether only a run over the whole project sees all findings that it may be meant for. */
    public function reachesBeyondItsFile(): bool;
}
