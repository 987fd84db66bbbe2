<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

/**
 * A CSS class or a custom element of the backend.
 *
 * @internal
 */
final readonly class Component
{
    /**
     * @param 'class'|'element' $kind
     * @param string $detail a few declarations of a class, or the attributes of an element
     * @param string $source the style sheet, or the module to import
     */
    public function __construct(
        public string $name,
        public string $kind,
        public string $detail,
        public string $source,
    ) {}
}
