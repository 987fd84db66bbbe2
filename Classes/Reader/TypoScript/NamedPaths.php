<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Includes\FileIncludes;
use DevMcp\Bridge\TypoScript\Trace\Tracer;
use Psr\EventDispatcher\EventDispatcherInterface;

/**
 * What a file of TypoScript would define, whether a site uses it or not.
 *
 * @internal
 */
final readonly class NamedPaths
{
    public function __construct(private FileIncludes $includes, private EventDispatcherInterface $events) {}

    /**
     * @param string $path as TypoScript names a file
     * @return list<string> the paths that it and its imports name
     */
    public function inSetupFile(string $path): array
    {
        return Tracer::namedPaths($this->includes->of($path, 'setup'), $this->events);
    }
}
