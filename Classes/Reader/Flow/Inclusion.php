<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow;

use DevMcp\Reader\Fluid\View\ViewKind;

/**
 * A layout, a partial or a component that a file asks for, as one renderer resolves it.
 *
 * @internal
 */
final readonly class Inclusion
{
    /**
     * @param ViewKind|null $kind null for a component
     * @param string|null $file null if the root paths do not hold it
     * @param bool $isReached false if it stands under a condition that tests something which is never set
     */
    public function __construct(
        public ?ViewKind $kind,
        public string $name,
        public ?string $file,
        public bool $isReached,
    ) {}
}
