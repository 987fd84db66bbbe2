<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

/**
 * The name of one label.
 *
 * @internal
 */
final readonly class LabelReference
{
    /**
     * @param string $resource an `EXT:` path or a translation domain
     * @param bool $isCertain false for `domain:key` without `LLL:`, which may just as well be plain text
     */
    public function __construct(public string $resource, public string $key, public bool $isCertain = true) {}

    public function extension(): string
    {
        return (string) preg_replace('#^EXT:|[./].*#', '', $this->resource);
    }
}
