<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

/**
 * A place where a source names a class.
 *
 * @internal
 */
final readonly class ClassUse
{
    /** @param string|null $method set where text names one, as in `Class->method` */
    public function __construct(public string $class, public int $line, public ?string $method = null) {}
}
