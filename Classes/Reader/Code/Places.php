<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Node\ArrayKey;
use DevMcp\Reader\Source\Sources;

/**
 * The file and line where something is declared.
 *
 * @internal
 */
final readonly class Places
{
    public function __construct(
        private Extensions $extensions,
        private Installation $installation,
        private Sources $sources,
        private Memo $memo,
    ) {}

    /** Null if there is no such class, as with a service that is named otherwise. A missing method gives its class. */
    public function locateClass(string $class, ?string $method = null): ?Location
    {
        if (!@class_exists($class) && !@interface_exists($class)) {
            return null;
        }
        $declared = new \ReflectionClass($class);
        if ($method !== null && $declared->hasMethod($method)) {
            $declared = $declared->getMethod($method);
        }
        $file = $declared->getFileName();

        return $file === false ? null : $this->installation->locate($file, (int) $declared->getStartLine());
    }

    /**
     * Where the extensions' PHP configuration files open an array under each key.
     *
     * @param string $pattern a glob below each extension, such as "Configuration/Icons.php"
     * @param string ...$parents the keys above the wanted ones; none for those at the top
     * @return array<string, list<Location>> by key, in loading order
     */
    public function locateKeys(string $pattern, string ...$parents): array
    {
        return $this->memo->get([__METHOD__, $pattern, $parents], function () use ($pattern, $parents): array {
            $locations = [];
            foreach ($this->extensions->files($pattern) as $file) {
                $source = $this->sources->file($file);
                foreach ($source->nodes(ArrayKey::class) as $key) {
                    if ($key->opensArray && $key->path === [...$parents, $key->name]) {
                        $locations[$key->name][] = $source->at($key->line);
                    }
                }
                $source->release();
            }

            return $locations;
        });
    }

    /** The key of the extension in which it lies. */
    public function extensionOf(?Location $location): ?string
    {
        $file = $location?->file();

        return $file === null ? null : $this->extensions->ownerOf($file);
    }
}
