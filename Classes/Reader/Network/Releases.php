<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Runtime\Failure;
use GuzzleHttp\Psr7\Uri;
use GuzzleHttp\Psr7\UriResolver;

/**
 * The releases of a package, from the first of Composer's repositories that has it.
 *
 * @internal
 */
final readonly class Releases
{
    public function __construct(private ComposerSettings $settings, private Http $http) {}

    /**
     * @return PublishedPackage|null null if every repository says no
     * @throws Failure
     */
    public function of(string $package): ?PublishedPackage
    {
        $unaskedTypes = [];
        foreach ($this->settings->repositories() as $repository) {
            // What a path repository holds is in the project already.
            if ($repository->type === 'path' || !$repository->mayHold($package)) {
                continue;
            }
            if (!$repository->servesMetadata()) {
                $unaskedTypes[] = $repository->type;
                continue;
            }
            $releases = array_filter(array_map(Release::of(...), $this->metadataOf($package, $repository)));
            if ($releases !== []) {
                usort($releases, Release::newestFirst(...));

                return new PublishedPackage((string) parse_url($repository->url, PHP_URL_HOST), $releases);
            }
        }
        if ($unaskedTypes === []) {
            return null;
        }
        $types = implode(', ', array_unique($unaskedTypes));

        throw new Failure(
            "Could not ask Composer's repositories of the type $types. Run: composer show --all $package",
        );
    }

    /** @return array<mixed> an entry for each version */
    private function metadataOf(string $package, ComposerRepository $repository): array
    {
        $url = $repository->indexUrl();
        $index = $this->fetch($url) ?? throw Http::unexpected($url, 'its packages.json answered with status 404');
        if (isset($index['packages'][$package])) {
            return $index['packages'][$package];
        }
        if (is_string($index['metadata-url'] ?? null)) {
            $path = new Uri(str_replace('%package%', $package, $index['metadata-url']));

            return $this->metadataAt((string) UriResolver::resolve(new Uri($url), $path), $package);
        }
        $listsAllItHas = isset($index['packages']) && !isset($index['includes']);
        if (!$listsAllItHas) {
            throw Http::unexpected($url, 'it offers no metadata for Composer 2');
        }

        return [];
    }

    /** @return array<mixed> */
    private function metadataAt(string $url, string $package): array
    {
        $reply = $this->fetch($url);
        if ($reply === null) {
            return [];
        }
        if (!is_array($reply['packages'] ?? null)) {
            throw Http::unexpected($url, 'its reply lists no packages');
        }
        $versions = $reply['packages'][$package] ?? [];

        return isset($reply['minified']) ? self::expand($versions) : $versions;
    }

    /** @return array<mixed>|null */
    private function fetch(string $url): ?array
    {
        return $this->http->json($url, $this->settings->headersFor($url));
    }

    /**
     * In minified metadata, each version lists only what differs from the one before.
     *
     * @param array<array<string, mixed>> $versions
     * @return list<array<string, mixed>>
     */
    private static function expand(array $versions): array
    {
        $expanded = [];
        $current = [];
        foreach ($versions as $changes) {
            $current = array_filter([...$current, ...$changes], static fn(mixed $value): bool => $value !== '__unset');
            $expanded[] = $current;
        }

        return $expanded;
    }
}
