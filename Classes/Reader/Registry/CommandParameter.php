<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

/**
 * An argument or an option of a console command.
 *
 * @internal
 */
final readonly class CommandParameter
{
    /**
     * @param string $name an option has its two dashes
     * @param mixed $default masked if it is secret
     */
    public function __construct(public string $name, public string $description, public mixed $default) {}
}
