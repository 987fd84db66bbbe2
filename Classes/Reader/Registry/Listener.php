<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Context\Location;

/**
 * @internal
 */
final readonly class Listener
{
    /**
     * @param int $position among the listeners of its event, from 1
     * @param Location|null $at null for a service that is not named like its class
     */
    public function __construct(
        public string $event,
        public int $position,
        public string $identifier,
        public string $service,
        public string $method,
        public ?string $extension,
        public ?Location $at,
    ) {}

    /** The service, with its method unless that is __invoke. */
    public function name(): string
    {
        return $this->method === '__invoke' ? $this->service : "$this->service::$this->method";
    }
}
