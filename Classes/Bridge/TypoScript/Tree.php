<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript;

/**
 * A tree of ours that can be handed to core as an Ast.
 *
 * @internal
 */
interface Tree
{
    public function ownValue(): ?string;

    /** @return array<int|string, Tree> by key */
    public function children(): array;
}
