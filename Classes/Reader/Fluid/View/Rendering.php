<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\View;

use DevMcp\Context\Location;

/**
 * The content object at a path of TypoScript, with its templates.
 *
 * @internal
 */
final readonly class Rendering
{
    /**
     * @param string|null $type such as FLUIDTEMPLATE
     * @param list<TemplateCandidate> $candidates
     * @param bool $liesInExtensions whether all its templates do, so that the server notices when one comes or goes
     */
    public function __construct(
        public string $path,
        public ?string $type,
        public ?Location $at,
        public array $candidates,
        public bool $liesInExtensions,
    ) {}
}
