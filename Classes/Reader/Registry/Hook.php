<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

/**
 * @internal
 */
final readonly class Hook
{
    /**
     * @param string $path its keys in TYPO3_CONF_VARS, joined by slashes
     * @param string $target a class, perhaps with a method
     */
    public function __construct(public string $path, public string $target) {}
}
