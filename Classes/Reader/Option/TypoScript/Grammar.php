<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript;

/**
 * Tells for a language what stands below a key.
 *
 * @internal
 */
interface Grammar
{
    /** The position of the keys at the top. */
    public function top(): Position;

    /**
     * @param list<string> $path with the key at its end
     * @param list<string> $values all that the key may be set to
     */
    public function below(Position $parent, array $path, array $values): Position;
}
