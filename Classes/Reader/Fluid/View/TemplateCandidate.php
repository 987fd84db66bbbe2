<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\View;

use DevMcp\Context\Location;

/**
 * A file that could be a content object's template, or the reason why there is none.
 *
 * @internal
 */
final readonly class TemplateCandidate
{
    /**
     * @param string $name the template's name, or else the TypoScript key that gives the template
     * @param Location|null $at of the root path, or else of the name
     * @param string|null $rootPath its key in TypoScript, or "default"
     */
    public function __construct(
        public string $name,
        public TemplateStatus $status,
        public ?Location $at,
        public ?string $file = null,
        public ?string $rootPath = null,
    ) {}
}
