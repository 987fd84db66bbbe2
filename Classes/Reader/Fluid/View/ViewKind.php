<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\View;

/**
 * The files that a template can ask for by name. The value begins the TypoScript key of their root paths.
 *
 * @internal
 */
enum ViewKind: string
{
    case Layout = 'layout';
    case Partial = 'partial';
}
