<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Context\Installation;

/**
 * Finds a template of the project that lies just beside the place where Fluid looks for it.
 *
 * @internal
 */
final readonly class MisplacedTemplates
{
    public function __construct(private Installation $installation) {}

    /**
     * @param string $wanted an absolute path at which there is no file, without its suffixes
     * @param bool $isLost whether no other file stands in. If one does, a namesake further down has its own purpose.
     * @return array<string, string> a sentence for each file, by its path from the project's root
     */
    public function near(string $wanted, bool $isLost): array
    {
        $name = basename($wanted);
        // Composer links the project's packages into vendor/, and the wanted folder may not exist.
        $above = realpath(dirname($wanted, 2));
        if ($above === false || $this->installation->isThirdParty("$above/")) {
            return [];
        }
        $folder = "$above/" . basename(dirname($wanted));
        $faults = [$above => 'lies one folder too high'];
        foreach (self::entriesOf($above) as $sibling) {
            if (strcasecmp($sibling, $folder) === 0) {
                $faults[$sibling] = 'is spelt in another letter case';
            }
        }
        if ($isLost) {
            $faults += array_fill_keys(array_filter(self::entriesOf($folder), is_dir(...)), 'lies one folder too deep');
        }
        $sentences = [];
        foreach ($faults as $place => $fault) {
            foreach (self::entriesOf($place) as $file) {
                if (is_file($file) && strcasecmp(explode('.', basename($file))[0], $name) === 0) {
                    $suffixes = substr(basename($file), strlen($name));
                    $sentences += $this->sentence($file, $fault, "$folder/$name$suffixes");
                }
            }
        }

        return $sentences;
    }

    /** @return array<string, string> */
    private function sentence(string $file, string $fault, string $target): array
    {
        if ($file === $target) {
            return [];
        }
        $shown = $this->installation->relative($file);

        return [$shown => "$shown $fault. Move it to {$this->installation->relative($target)}."];
    }

    /** @return list<string> */
    private static function entriesOf(string $folder): array
    {
        if (!is_dir($folder) || !is_readable($folder)) {
            return [];
        }
        $paths = [];
        foreach (array_diff(scandir($folder) ?: [], ['.', '..']) as $entry) {
            $paths[] = "$folder/$entry";
        }

        return $paths;
    }
}
