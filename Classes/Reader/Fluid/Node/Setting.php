<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

/**
 * Where a piece of a template stands.
 *
 * @internal
 */
enum Setting
{
    case Content;
    case Argument;
    case Cdata;
    case HtmlComment;
}
