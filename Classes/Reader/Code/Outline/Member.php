<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Outline;

/**
 * A method, property, constant or case.
 *
 * @internal
 */
final readonly class Member
{
    /**
     * @param string $name a property has its dollar sign
     * @param string $signature with the whole names of classes
     * @param string $briefSignature with their short names, and without `public` and `function`
     * @param string $class the one that declares it
     * @param string $file absolute
     */
    public function __construct(
        public string $name,
        public string $signature,
        public string $briefSignature,
        public string $comment,
        public string $class,
        public string $file,
        public int $line,
    ) {}
}
