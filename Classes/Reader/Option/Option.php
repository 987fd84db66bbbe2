<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option;

use DevMcp\Context\Location;

/**
 * A key that may stand at some position.
 *
 * @internal
 */
final readonly class Option
{
    /**
     * @param Location|null $readAt the code that reads it, or the file that declares it
     * @param string|null $note a few words, such as `stdWrap` or `required`
     */
    public function __construct(public string $name, public ?Location $readAt, public ?string $note = null) {}
}
