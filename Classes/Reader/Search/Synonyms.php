<?php

declare(strict_types=1);

namespace DevMcp\Reader\Search;

use DevMcp\Runtime\Package;

/**
 * The everyday words for the names of icons, components and ViewHelpers, and for their parts.
 *
 * @internal
 */
final readonly class Synonyms
{
    /** @param array<string, string> $words */
    private function __construct(private array $words) {}

    /** @param 'icons'|'components'|'viewHelpers' $kind */
    public static function of(string $kind): self
    {
        $json = (string) file_get_contents(Package::path('Resources/Private/Search/synonyms.json'));

        return new self(json_decode($json, true)[$kind]);
    }

    /** @param string $name with hyphens between its parts */
    public function for(string $name): string
    {
        $keys = array_flip([$name, ...explode('-', $name)]);

        return implode(' ', array_intersect_key($this->words, $keys));
    }
}
