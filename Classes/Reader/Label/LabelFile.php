<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

/**
 * An XLIFF file in the default language, with what the catalog needs to know for each of its labels.
 *
 * @internal
 */
final readonly class LabelFile
{
    /**
     * @param string $resource its `EXT:` path
     * @param array<string, array<string, string>> $translations by language and key
     */
    public function __construct(
        public string $extension,
        public string $path,
        public string $resource,
        private ?string $domain,
        private array $translations,
    ) {}

    /** @return non-empty-list<string> each way to write a reference to the label, the best first */
    public function referencesTo(string $key): array
    {
        if ($this->domain === null) {
            return ["LLL:$this->resource:$key"];
        }

        return ["$this->domain:$key", "LLL:$this->domain:$key", "LLL:$this->resource:$key"];
    }

    /** @return list<string> */
    public function languagesWithout(string $key): array
    {
        $languages = [];
        foreach ($this->translations as $language => $targets) {
            if (!isset($targets[$key])) {
                $languages[] = $language;
            }
        }

        return $languages;
    }
}
