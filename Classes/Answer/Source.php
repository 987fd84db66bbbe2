<?php

declare(strict_types=1);

namespace DevMcp\Answer;

/**
 * @internal
 */
enum Source: string
{
    case Installation = 'installation';
    case Files = 'files';
    case Bundled = 'bundled';
    case Network = 'network';
}
