<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\View;

use DevMcp\Context\Location;

/**
 * A backend layout in use for which a PAGEVIEW has no template.
 *
 * @internal
 */
final readonly class MissingPageTemplate
{
    /**
     * @param int $page one that has the layout
     * @param string $object the PAGEVIEW's path in TypoScript
     * @param Location|null $at of its last path
     */
    public function __construct(
        public string $name,
        public string $layout,
        public int $page,
        public string $object,
        public ?Location $at,
    ) {}
}
