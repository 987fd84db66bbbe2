<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript;

use DevMcp\Reader\Option\Diagnosis;

/**
 * @internal
 */
final readonly class UnreadKey
{
    public function __construct(public Diagnosis $diagnosis, public Knowledge $knowledge) {}
}
