<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\View;

use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * What the FLUIDTEMPLATE objects of one setup come to.
 *
 * @internal
 */
#[Exclude]
final class Survey
{
    /** @var list<MissingTemplate> */
    public array $missing = [];

    /** @var array<string, array<string, list<string>>> the folders of the root paths, by template and ViewKind */
    public array $folders = [];
}
