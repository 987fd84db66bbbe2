<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

/**
 * An access to a variable, such as `{data.header}`.
 *
 * @internal
 */
final readonly class Variable implements Part
{
    /** @param string $path it may hold other variables, as in `labels.{key}` */
    public function __construct(public string $path, public int $line) {}

    /** @return list<string> the segments of the path, up to the first that another variable has a part in */
    public function knownSegments(): array
    {
        $segments = [];
        foreach (explode('.', $this->path) as $segment) {
            if (str_contains($segment, '{')) {
                break;
            }
            $segments[] = $segment;
        }

        return $segments;
    }

    /** @return list<self> the innermost variables of the path */
    public function variablesInPath(): array
    {
        preg_match_all('/\{([^{}]+)}/', $this->path, $matches);

        return array_map(fn(string $path): self => new self($path, $this->line), $matches[1]);
    }
}
