<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

/**
 * A package as a Composer repository has it.
 *
 * @internal
 */
final readonly class PublishedPackage
{
    /**
     * @param string $repository its host
     * @param list<Release> $releases at least one, newest first
     */
    public function __construct(public string $repository, public array $releases) {}

    public function newest(): Release
    {
        return $this->releases[0];
    }
}
