<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Reader\Extension\ComposerPackage;

/**
 * Asks the TYPO3 Extension Repository.
 *
 * @internal
 */
final readonly class Ter
{
    public function __construct(private Http $http) {}

    /** Null if it has no such extension. */
    public function entryOf(string $key): ?TerEntry
    {
        $url = 'https://extensions.typo3.org/api/v1/extension/' . rawurlencode($key);
        $reply = $this->http->json($url);
        if ($reply === null) {
            return null;
        }
        if (!is_array($reply[0] ?? null)) {
            throw Http::unexpected($url, 'its reply holds no extension');
        }
        $name = (string) ($reply[0]['meta']['composer_name'] ?? '');
        $current = $reply[0]['current_version'] ?? [];
        $uploadedAt = $current['upload_date'] ?? null;

        return new TerEntry(
            composerName: ComposerPackage::isName($name) ? $name : null,
            version: (string) ($current['number'] ?? ''),
            state: (string) ($current['state'] ?? ''),
            majors: array_values(array_map(intval(...), (array) ($current['typo3_versions'] ?? []))),
            date: is_numeric($uploadedAt) ? gmdate('Y-m-d', (int) $uploadedAt) : null,
        );
    }
}
