<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * @internal
 */
enum LocationKind
{
    case File;
    case Record;
    case Description;
}
