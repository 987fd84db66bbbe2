<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Context\Location;

/**
 * A backend module as Modules.php gives it, before TYPO3 drops it or mends its position.
 *
 * @internal
 */
final readonly class ModuleDeclaration
{
    /**
     * @param list<string> $aliases
     * @param list<string> $neighbours the modules before or after which it wants to stand
     * @param array<string, list<string>> $actions those of Extbase, by the class of their controller
     * @param string|null $controller the class that its default route leads to
     */
    public function __construct(
        public string $identifier,
        public ?Location $at,
        public ?string $extension,
        public ?string $parent,
        public array $aliases,
        public array $neighbours,
        public array $actions,
        public ?string $controller,
    ) {}
}
