<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Bridge\Major\InstalledVersion;
use TYPO3\CMS\Core\Localization\LanguageServiceFactory;

/**
 * The labels of a file or, on TYPO3 14, of a domain, as core loads them: with overrides applied.
 *
 * @internal
 */
final class LabelResources
{
    /** @var array<string, array<string, ?string>> */
    private array $loaded = [];

    public function __construct(private readonly LanguageServiceFactory $factory) {}

    /** @return array{string, string}|null the resource and the key of a reference of any kind that this TYPO3 knows */
    public static function split(string $reference): ?array
    {
        $domain = InstalledVersion::major() >= 14 ? '|(?:LLL:)?([a-z]\w*(?:\.[a-z]\w*)+)' : '';

        return preg_match("/^\\s*(?|LLL:(EXT:[^:]+)$domain):([^\\s\\/:][^\\s]*)\\s*$/D", $reference, $parts) === 1 ? [$parts[1], $parts[2]] : null;
    }

    /** @return array<string, ?string> none if there is no such resource */
    public function labels(string $resource, string $language = 'default'): array
    {
        try {
            return $this->loaded["$language $resource"] ??= @$this->factory->create($language)->getLabelsFromResource($resource);
        } catch (\Exception) {
            return [];
        }
    }

    public function has(string $resource, string $key): bool
    {
        return array_key_exists($key, $this->labels($resource)) || array_key_exists("$key.x-unused", $this->labels($resource));
    }
}
