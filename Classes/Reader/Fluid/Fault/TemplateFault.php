<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Fault;

/**
 * A reason for which Fluid refuses a template.
 *
 * @internal
 */
final readonly class TemplateFault
{
    /**
     * @param string $name the prefix, ViewHelper or argument that is unknown
     * @param list<string> $knownArguments those that the ViewHelper has
     */
    public function __construct(
        public string $message,
        public ?int $line,
        public FaultKind $kind = FaultKind::Other,
        public string $name = '',
        public array $knownArguments = [],
    ) {}
}
