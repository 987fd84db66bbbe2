<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Registry;

/**
 * A middleware as the RequestMiddlewares.php of all extensions give it together.
 *
 * @internal
 */
final readonly class DeclaredMiddleware
{
    /**
     * @param list<string> $before
     * @param list<string> $after
     */
    public function __construct(
        public string $identifier,
        public ?string $class,
        public bool $isDisabled,
        public array $before,
        public array $after,
    ) {}
}
