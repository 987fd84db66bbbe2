<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source\Node;

/**
 * A place where a PHP, YAML or XML parser gave up.
 *
 * @internal
 */
final readonly class SyntaxError
{
    public function __construct(public string $message, public ?int $line) {}
}
