<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

use TYPO3\CMS\Backend\Form\NodeFactory;

/**
 * The elements that the form engine can render.
 *
 * @internal
 */
final class FormElements
{
    /** @var list<string>|null */
    private ?array $renderTypes = null;

    /** @return list<string> also the types that need no renderType */
    public function renderTypes(): array
    {
        if ($this->renderTypes === null) {
            $registered = (new \ReflectionProperty(NodeFactory::class, 'nodeTypes'))->getValue(new NodeFactory());
            $this->renderTypes = array_map(strval(...), array_keys($registered));
        }

        return $this->renderTypes;
    }
}
