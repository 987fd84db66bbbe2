<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Bridge\Registry\MiddlewareStacks;
use DevMcp\Context\Location;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;

/**
 * The middlewares of a stack, each with its origin.
 *
 * @internal
 */
final readonly class Middlewares
{
    public function __construct(private MiddlewareStacks $stacks, private Places $places, private Memo $memo) {}

    /** @return list<Middleware> the outermost first */
    public function of(string $stack): array
    {
        return $this->memo->get([self::class, $stack], fn(): array => $this->read($stack));
    }

    /** @return list<Middleware> */
    private function read(string $stack): array
    {
        // This leaves the entry that the site's cache is compared with.
        $this->stacks->warmUp($stack);
        $keys = $this->places->locateKeys('Configuration/RequestMiddlewares.php', $stack);
        $middlewares = [];
        $running = 0;
        foreach ($this->stacks->ordered($stack) as $declared) {
            $position = $declared->isDisabled ? null : ++$running;
            $places = $keys[$declared->identifier]
                ?? array_filter([$this->places->locateClass($declared->class ?? '')]);
            $middlewares[] = new Middleware($declared, $position, $places, $this->extensionsOf($places));
        }

        return $middlewares;
    }

    /**
     * @param list<Location> $places
     * @return list<string>
     */
    private function extensionsOf(array $places): array
    {
        $extensions = array_filter(array_map($this->places->extensionOf(...), $places));

        return array_values(array_unique($extensions));
    }
}
