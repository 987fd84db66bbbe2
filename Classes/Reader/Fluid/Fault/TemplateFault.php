<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Fault;

use DevMcp\Context\Location;

/**
 * A reason for which Fluid refuses a template.
 *
 * @internal
 */
final readonly class TemplateFault
{
    /**
     * @param string $name the prefix, ViewHelper or argument that is unknown or missing
     * @param list<string> $knownArguments those that the ViewHelper has
     * @param Location|null $inCode the place in a ViewHelper's class that is to blame
     */
    public function __construct(
        public string $message,
        public ?int $line,
        public FaultKind $kind = FaultKind::Other,
        public string $name = '',
        public array $knownArguments = [],
        public ?Location $inCode = null,
    ) {}
}
