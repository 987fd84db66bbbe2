<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Reader\TypoScript\Compiled;

/**
 * @deprecated use Compiled::suggestPath()
 *
 * @internal
 */
final class Slips
{
    public static function suggestPath(Compiled $compiled, string $path): string
    {
        return $compiled->suggestPath($path);
    }
}
