<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Native;

/**
 * @internal
 */
final class ExtensionBinding implements Binding
{
    public function version(): string
    {
        return devmcp_version();
    }

    public function invoke(string $function, string $arguments): string
    {
        return devmcp_invoke($function, $arguments);
    }
}
