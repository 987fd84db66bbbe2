<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;

/**
 * The repositories and credentials that Composer would use in this project.
 *
 * @internal
 */
final readonly class ComposerSettings
{
    private const PACKAGIST = ['type' => 'composer', 'url' => 'https://repo.packagist.org'];

    public function __construct(private Installation $installation) {}

    /**
     * @return list<array<string, mixed>> those that may hold the package, in Composer's order
     */
    public function repositoriesFor(string $package): array
    {
        $repositories = [];
        $packagist = [self::PACKAGIST];
        foreach ([$this->read($this->installation->project->root . '/composer.json'), $this->read($this->home() . '/config.json')] as $file) {
            foreach ((array) ($file['repositories'] ?? []) as $name => $repository) {
                $names = [$name, $repository['name'] ?? null, ...is_array($repository) ? array_keys($repository, false, true) : []];
                $packagist = array_intersect($names, ['packagist', 'packagist.org']) === [] ? $packagist : [];
                if (isset($repository['type'])) {
                    $repositories[] = $repository;
                }
            }
        }
        $matches = static fn(array $patterns): bool => array_filter($patterns, static fn(string $pattern): bool => fnmatch($pattern, $package)) !== [];
        return array_values(array_filter([...$repositories, ...$packagist], static fn(array $each): bool => $matches($each['only'] ?? ['*']) && !$matches($each['exclude'] ?? [])));
    }

    /**
     * @return array<string, string>
     */
    public function headersFor(string $url): array
    {
        $auth = array_replace_recursive(
            $this->read($this->home() . '/auth.json'),
            $this->read($this->installation->project->root . '/composer.json')['config'] ?? [],
            $this->read($this->installation->project->root . '/auth.json'),
            (array) json_decode((string) getenv('COMPOSER_AUTH'), true),
        );
        $origin = rtrim(parse_url($url, PHP_URL_HOST) . ':' . parse_url($url, PHP_URL_PORT), ':');
        $basic = $auth['http-basic'][$origin] ?? null;
        $bearer = $auth['bearer'][$origin] ?? $auth['gitlab-token'][$origin] ?? null;
        return match (true) {
            isset($basic['username'], $basic['password']) => ['Authorization' => 'Basic ' . base64_encode("$basic[username]:$basic[password]")],
            is_string($bearer) => ['Authorization' => "Bearer $bearer"],
            default => [],
        };
    }

    private function home(): string
    {
        $xdg = (getenv('XDG_CONFIG_HOME') ?: getenv('HOME') . '/.config') . '/composer';
        return getenv('COMPOSER_HOME') ?: (is_dir($xdg) ? $xdg : getenv('HOME') . '/.composer');
    }

    /**
     * @return array<mixed>
     */
    private function read(string $file): array
    {
        $data = is_file($file) ? json_decode(ltrim((string) file_get_contents($file), "\u{FEFF}"), true) : [];
        return is_array($data) ? $data : throw new Failure("Could not ask Composer's repositories: " . basename($file) . ' is not valid JSON.');
    }
}
