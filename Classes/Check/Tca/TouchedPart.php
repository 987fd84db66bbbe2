<?php

declare(strict_types=1);

namespace DevMcp\Check\Tca;

use DevMcp\Bridge\Tca\TcaKey;

/**
 * A table, column, record type or palette that a covered file has added or changed.
 *
 * @internal
 */
final readonly class TouchedPart
{
    /** @param array<mixed> $content as it is in the end; for a table its `ctrl` section */
    public function __construct(public TcaKey $key, public array $content) {}
}
