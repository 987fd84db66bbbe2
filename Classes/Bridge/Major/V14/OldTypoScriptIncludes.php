<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major;

/**
 * @internal
 */
final class OldTypoScriptIncludes implements Major\OldTypoScriptIncludes
{
    public function areRead(): bool
    {
        return false;
    }
}
