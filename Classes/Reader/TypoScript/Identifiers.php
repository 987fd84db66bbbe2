<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Reader\Registry\Services;

/**
 * The names under which content objects and data processors are registered.
 *
 * @internal
 */
final readonly class Identifiers
{
    public function __construct(private Services $services) {}

    /** @return list<string> */
    public function ofObjects(): array
    {
        return ['PAGE', ...$this->tagged('frontend.contentobject')];
    }

    /** @return list<string> */
    public function ofProcessors(): array
    {
        return $this->tagged('data.processor');
    }

    /** @return list<string> */
    private function tagged(string $tag): array
    {
        $identifiers = [];
        foreach ($this->services->find(tag: $tag) as $service) {
            array_push($identifiers, ...array_column($service->usesOf($tag), 'identifier'));
        }

        return $identifiers;
    }
}
