<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use TYPO3Fluid\Fluid\Core\ViewHelper\ArgumentDefinition;

/**
 * An argument that a ViewHelper declares.
 *
 * @internal
 */
final readonly class Parameter
{
    private function __construct(
        public string $name,
        public string $type,
        public bool $isRequired,
        public mixed $default,
        public string $description,
    ) {}

    public static function of(ArgumentDefinition $definition): self
    {
        return new self(
            $definition->getName(),
            $definition->getType(),
            $definition->isRequired(),
            $definition->getDefaultValue(),
            $definition->getDescription(),
        );
    }
}
