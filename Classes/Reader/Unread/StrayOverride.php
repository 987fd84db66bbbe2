<?php

declare(strict_types=1);

namespace DevMcp\Reader\Unread;

/**
 * A template of a site package that has the name of an extension's, but lies where that view does not look.
 *
 * @internal
 */
final readonly class StrayOverride
{
    /**
     * @param string $name by which the view asks for the original
     * @param string|null $ownFolder where that view looks for overrides of this kind, if anywhere
     */
    public function __construct(
        public string $file,
        public string $original,
        public string $name,
        public ViewRoot $root,
        public ?string $ownFolder,
    ) {}
}
