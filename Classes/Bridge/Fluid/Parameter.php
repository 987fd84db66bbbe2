<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use DevMcp\Answer\Tree;
use TYPO3Fluid\Fluid\Core\ViewHelper\ArgumentDefinition;

/**
 * An argument that a ViewHelper declares.
 *
 * @internal
 */
final readonly class Parameter
{
    /** @param mixed $default plain data, without objects */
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
            Tree::plain($definition->getDefaultValue()),
            $definition->getDescription(),
        );
    }
}
