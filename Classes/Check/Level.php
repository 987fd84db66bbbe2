<?php

declare(strict_types=1);

namespace DevMcp\Check;

/**
 * @internal
 */
enum Level: string
{
    /** Something fails or is lost. */
    case Error = 'error';
    /** It may be meant, or do no harm yet. */
    case Warning = 'warning';
}
