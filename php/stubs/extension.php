<?php

declare(strict_types=1);

// What the PHP extension defines, for static analysis.

function devmcp_version(): string
{
    throw new LogicException('Only the extension implements this.');
}

function devmcp_invoke(string $function, string $arguments): string
{
    throw new LogicException('Only the extension implements this.');
}
