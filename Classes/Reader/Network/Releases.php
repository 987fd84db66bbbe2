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
     * @return array{repository: string, releases: list<array<string, mixed>>}|null the newest first; null if every repository says no
     * @throws Failure
     */
    public function of(string $package): ?array
    {
        $unasked = [];
        foreach ($this->settings->repositoriesFor($package) as $repository) {
            if ($repository['type'] !== 'composer' || !str_starts_with($repository['url'] ?? '', 'http')) {
                $unasked[$repository['type']] = true;
            } elseif (($releases = $this->ask($repository['url'], $package)) !== []) {
                usort($releases, static fn(array $a, array $b): int => version_compare(ltrim($b['version'], 'v'), ltrim($a['version'], 'v')));
                return ['repository' => (string) parse_url($repository['url'], PHP_URL_HOST), 'releases' => $releases];
            }
        }
        // What a path repository holds is in the project already.
        $kinds = implode(', ', array_keys(array_diff_key($unasked, ['path' => true])));
        return $kinds === '' ? null : throw new Failure("Could not ask Composer's repositories of the type $kinds. Run: composer show --all $package");
    }

    /**
     * @return list<array<string, mixed>>
     */
    private function ask(string $repository, string $package): array
    {
        $url = str_ends_with($repository, '.json') ? $repository : rtrim($repository, '/') . '/packages.json';
        $root = $this->fetch($url) ?? throw Http::unexpected($url, 'its packages.json answered with status 404');
        $releases = $root['packages'][$package] ?? null;
        if ($releases === null) {
            $template = is_string($root['metadata-url'] ?? null) ? $root['metadata-url'] : null;
            if ($template === null) {
                return isset($root['packages']) && !isset($root['includes']) ? [] : throw Http::unexpected($url, 'it offers no metadata for Composer 2');
            }
            $url = (string) UriResolver::resolve(new Uri($url), new Uri(str_replace('%package%', $package, $template)));
            $metadata = $this->fetch($url) ?? ['packages' => []];
            $releases = is_array($metadata['packages'] ?? null) ? $metadata['packages'][$package] ?? [] : throw Http::unexpected($url, 'its reply lists no packages');
            $releases = isset($metadata['minified']) ? self::expand($releases) : $releases;
        }
        return array_values(array_filter($releases, static fn(mixed $each): bool => is_string($each['version'] ?? null) && preg_match('/^dev-|-dev$/', $each['version']) !== 1));
    }

    /**
     * @return array<mixed>|null
     */
    private function fetch(string $url): ?array
    {
        return $this->http->json($url, $this->settings->headersFor($url));
    }

    /**
     * Each release lists only what differs from the one before.
     *
     * @param array<array<string, mixed>> $releases
     * @return list<array<string, mixed>>
     */
    private static function expand(array $releases): array
    {
        $expanded = $current = [];
        foreach ($releases as $changes) {
            $expanded[] = $current = array_filter([...$current, ...$changes], static fn(mixed $value): bool => $value !== '__unset');
        }
        return $expanded;
    }
}
