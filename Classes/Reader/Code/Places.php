<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;

/**
 * The file and line where something is declared.
 *
 * @internal
 */
final readonly class Places
{
    public function __construct(private Extensions $extensions, private Installation $installation) {}

    /**
     * Null if there is no such class, as with a service that is named otherwise.
     */
    public function ofClass(string $class, ?string $method = null): ?string
    {
        if (!@class_exists($class) && !@interface_exists($class)) {
            return null;
        }
        $declared = $method !== null && method_exists($class, $method) ? new \ReflectionMethod($class, $method) : new \ReflectionClass($class);
        return $declared->getFileName() === false ? null : $this->installation->relative($declared->getFileName()) . ':' . $declared->getStartLine();
    }

    /**
     * Where the extensions' PHP configuration files open an array under each key, in loading order.
     *
     * @param list<string> $sections keys at the top of the file that have arrays of their own
     * @return array<string, list<string>> by key, or by section and key with a space between
     */
    public function ofKeys(string $pattern, array $sections = []): array
    {
        $places = [];
        foreach ($this->extensions->files($pattern) as $file) {
            [$section, $shown] = ['', $this->installation->relative($file)];
            foreach (@file($file) ?: [] as $index => $line) {
                preg_match_all('/([\'"])([^\'"]+)\1\s*=>\s*(?:\[|array\b)/', (string) preg_replace('~^\s*(//|#|\*).*~', '', $line), $keys);
                foreach ($keys[2] as $key) {
                    $section = in_array($key, $sections, true) ? "$key " : $section;
                    $places[$section . $key][] = $shown . ':' . ($index + 1);
                }
            }
        }
        return $places;
    }

    public function ownerOf(?string $place): ?string
    {
        return $place === null ? null : $this->extensions->ownerOf(self::fileOf($place));
    }

    /** A place without its line. */
    public static function fileOf(string $place): string
    {
        return (string) preg_replace('/:\d+$/D', '', $place);
    }
}
