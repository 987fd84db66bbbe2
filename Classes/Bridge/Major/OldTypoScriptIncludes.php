<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

/**
 * The statement `<INCLUDE_TYPOSCRIPT: …>`.
 *
 * @internal
 */
interface OldTypoScriptIncludes
{
    public function areRead(): bool;
}
