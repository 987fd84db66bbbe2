<?php

declare(strict_types=1);

namespace DevMcp\Check\Tca;

use DevMcp\Context\Location;

/**
 * A string in the final TCA.
 *
 * @internal
 */
final readonly class TcaText
{
    /**
     * @param string $key what it is the value of; `icon` for the icon of a record type
     * @param \Closure(string, string): ?Location $locator takes a word and the key
     */
    public function __construct(
        public string $table,
        public string $key,
        public string $value,
        private \Closure $locator,
    ) {}

    /**
     * Ask this only for a fault, since it has to read files.
     *
     * @param string|null $word the part of the value that the file should hold; by default all of it
     * @return Location|null null if a file outside the scope may have written it
     */
    public function locate(?string $word = null): ?Location
    {
        return ($this->locator)($word ?? $this->value, $this->key);
    }
}
