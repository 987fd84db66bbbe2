<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Native;

/**
 * A way into the Rust core.
 *
 * @internal
 */
interface Binding
{
    public function version(): string;

    /**
     * Takes and returns JSON.
     */
    public function invoke(string $function, string $arguments): string;
}
