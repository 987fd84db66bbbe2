<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

use TYPO3\CMS\Backend\Form\NodeFactory;

/**
 * The classes with which the form engine renders its elements, controls and wizards.
 *
 * @internal
 */
final class NodeClasses
{
    /** @var array<string, string>|null */
    private ?array $classes = null;

    /** @return array<string, string> by renderType */
    public function all(): array
    {
        $property = new \ReflectionProperty(NodeFactory::class, 'nodeTypes');

        return $this->classes ??= (array) $property->getValue(new NodeFactory());
    }
}
