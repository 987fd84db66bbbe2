<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Renderer;

use DevMcp\Reader\Flow\Php\Classes;
use DevMcp\Reader\Flow\Php\Execution;
use DevMcp\Reader\Flow\Php\Interpreter;
use DevMcp\Reader\Flow\Shape\Fields;
use DevMcp\Reader\Flow\Shape\Shape;
use DevMcp\Reader\Flow\Shape\Unknown;
use DevMcp\Reader\Registry\Services;

/**
 * What any other data processor adds to the variables, as far as its `process()` tells.
 *
 * @internal
 */
final class ForeignProcessors
{
    private const TAG = 'data.processor';

    /** @var array<string, string>|null */
    private ?array $classesByIdentifier = null;

    public function __construct(
        private readonly Classes $classes,
        private readonly Interpreter $interpreter,
        private readonly Services $services,
    ) {}

    /** @param string $name a class or an identifier */
    public function apply(string $name, ProcessorStep $step): void
    {
        $class = Classes::replacementOf(str_contains($name, '\\') ? $name : $this->classOf($name));
        $method = $class === '' ? null : $this->classes->method($class, 'process');
        if ($method === null || $method->isOfTypo3()) {
            $step->giveUp();

            return;
        }
        $variables = $step->variables;
        $arguments = [new Unknown(), new Unknown(), $step->configuration(), $variables->asArray()];
        $result = $this->interpreter->run(new Execution($class), $method, $arguments);
        if (!$result instanceof Fields) {
            // It may also have replaced those that were there.
            $result = new Fields(array_map(static fn(): Shape => new Unknown(), $variables->shapes), new Unknown());
        }
        foreach ($result->members as $key => $shape) {
            $variables->set((string) $key, $shape, $variables->origins[$key] ?? $step->at());
        }
        if ($result->base !== null) {
            $step->giveUp();
        }
    }

    private function classOf(string $identifier): string
    {
        if ($this->classesByIdentifier === null) {
            $this->classesByIdentifier = [];
            foreach ($this->services->find(tag: self::TAG) as $service) {
                foreach (array_column($service->usesOf(self::TAG), 'identifier') as $known) {
                    $this->classesByIdentifier[(string) $known] = $service->class ?? $service->id;
                }
            }
        }

        return $this->classesByIdentifier[$identifier] ?? '';
    }
}
