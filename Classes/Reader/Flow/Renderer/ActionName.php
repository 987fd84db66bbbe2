<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Renderer;

/**
 * An action of a plugin, in the words that a link uses for it.
 *
 * @internal
 */
final readonly class ActionName
{
    /** @param string $controller its alias */
    public function __construct(
        public string $extension,
        public string $plugin,
        public string $controller,
        public string $action,
    ) {}
}
