<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Renderer;

use DevMcp\Context\Location;
use DevMcp\Reader\Flow\Shape\Fields;
use DevMcp\Reader\Flow\Shape\Scalar;
use DevMcp\Reader\Flow\Shape\Shape;
use DevMcp\Reader\Flow\Shape\Unknown;
use DevMcp\Reader\Flow\Variables;
use DevMcp\Reader\TypoScript\Node;

/**
 * One entry of `dataProcessing`, with the variables that it works on.
 *
 * @internal
 */
final readonly class ProcessorStep
{
    public function __construct(public Node $node, public Variables $variables, public CurrentRecord $record) {}

    /** Null if stdWrap computes it. */
    public function option(string $key, ?string $default): ?string
    {
        $option = $this->node->at($key);

        return $option !== null && $option->size > 0 ? null : ($option?->value ?: $default);
    }

    public function at(): ?Location
    {
        return ($this->node->at('as') ?? $this->node)->location();
    }

    /** Sets the variable that `as` names. */
    public function give(?string $defaultName, Shape $shape): void
    {
        $name = $this->option('as', $defaultName);
        if ($name === null) {
            $this->variables->open("the name of the variable at {$this->at()} is computed");
        } elseif ($this->node->at('if') === null) {
            $this->variables->set($name, $shape, $this->at());
        } else {
            $this->variables->add($name, $shape, $this->at());
        }
    }

    public function giveUp(): void
    {
        $this->variables->open("it is not known what the processor {$this->node->value} adds");
    }

    /** The options as the array that the processor gets. Of a nested one only its presence is kept. */
    public function configuration(): Fields
    {
        $members = [];
        foreach ($this->node->children() as $key => $child) {
            if ($child->value !== null) {
                $members[$key] = new Scalar([$child->value]);
            }
            if ($child->size > 0) {
                $members["$key."] = new Unknown();
            }
        }

        return new Fields($members);
    }
}
