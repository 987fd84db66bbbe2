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
    private const PACKAGIST_NAMES = ['packagist', 'packagist.org'];

    public function __construct(private Installation $installation) {}

    /** @return list<ComposerRepository> in Composer's order */
    public function repositories(): array
    {
        $repositories = [];
        $hasPackagist = true;
        foreach ([$this->installation->project->root . '/composer.json', $this->home() . '/config.json'] as $file) {
            foreach ((array) ($this->read($file)['repositories'] ?? []) as $key => $entry) {
                if (self::displacesPackagist($key, $entry)) {
                    $hasPackagist = false;
                }
                if (isset($entry['type'])) {
                    $repositories[] = self::repository($entry);
                }
            }
        }
        if ($hasPackagist) {
            $repositories[] = new ComposerRepository('composer', 'https://repo.packagist.org');
        }

        return $repositories;
    }

    /** @return array<string, string> */
    public function headersFor(string $url): array
    {
        $credentials = $this->credentials();
        $origin = rtrim(parse_url($url, PHP_URL_HOST) . ':' . parse_url($url, PHP_URL_PORT), ':');
        $basic = $credentials['http-basic'][$origin] ?? null;
        if (isset($basic['username'], $basic['password'])) {
            return ['Authorization' => 'Basic ' . base64_encode("$basic[username]:$basic[password]")];
        }
        $token = $credentials['bearer'][$origin] ?? $credentials['gitlab-token'][$origin] ?? null;

        return is_string($token) ? ['Authorization' => "Bearer $token"] : [];
    }

    /** @param array<string, mixed> $entry */
    private static function repository(array $entry): ComposerRepository
    {
        return new ComposerRepository(
            $entry['type'],
            $entry['url'] ?? '',
            $entry['only'] ?? ['*'],
            $entry['exclude'] ?? [],
        );
    }

    /** An entry does so by taking Packagist's name, or by being `{"packagist.org": false}`. */
    private static function displacesPackagist(int|string $key, mixed $entry): bool
    {
        $names = [$key];
        if (is_array($entry)) {
            array_push($names, $entry['name'] ?? null, ...array_keys($entry, false, true));
        }

        return array_intersect($names, self::PACKAGIST_NAMES) !== [];
    }

    /** @return array<mixed> */
    private function credentials(): array
    {
        $root = $this->installation->project->root;

        return array_replace_recursive(
            $this->read($this->home() . '/auth.json'),
            $this->read("$root/composer.json")['config'] ?? [],
            $this->read("$root/auth.json"),
            (array) json_decode((string) getenv('COMPOSER_AUTH'), true),
        );
    }

    private function home(): string
    {
        $named = getenv('COMPOSER_HOME');
        if ($named) {
            return $named;
        }
        $xdg = (getenv('XDG_CONFIG_HOME') ?: getenv('HOME') . '/.config') . '/composer';

        return is_dir($xdg) ? $xdg : getenv('HOME') . '/.composer';
    }

    /** @return array<mixed> */
    private function read(string $file): array
    {
        if (!is_file($file)) {
            return [];
        }
        $data = json_decode(ltrim((string) file_get_contents($file), "\u{FEFF}"), true);
        if (!is_array($data)) {
            throw new Failure("Could not ask Composer's repositories: " . basename($file) . ' is not valid JSON.');
        }

        return $data;
    }
}
