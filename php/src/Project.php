<?php

declare(strict_types=1);

namespace DevMcp\Runtime;

/**
 * The folders of a TYPO3 project, found without running any of its code.
 *
 * @internal
 */
final readonly class Project
{
    /**
     * @param string|null $vendor null in a classic installation
     */
    public function __construct(public string $root, public ?string $vendor, public string $var, public string $config) {}

    /**
     * The project that this package is installed in, or else the one around the working directory.
     */
    public static function find(): self
    {
        // Composer's bin proxies set this.
        $autoloader = $GLOBALS['_composer_autoload_path'] ?? null;
        $installed = is_string($autoloader) ? dirname($autoloader) . '/composer/installed.php' : '';
        if (is_file($installed)) {
            return self::at((require $installed)['root']['install_path']);
        }
        $site = Package::path('../../..');
        if (is_dir($site . '/typo3/sysext/core')) {
            return self::at($site);
        }
        $start = (string) getcwd();
        for ($folder = $start; dirname($folder) !== $folder; $folder = dirname($folder)) {
            if (is_dir($folder . '/typo3conf') && is_dir($folder . '/typo3/sysext/core') || is_file($folder . '/composer.json')) {
                return self::at($folder);
            }
        }
        return self::at($start);
    }

    public static function at(string $folder): self
    {
        $root = realpath($folder);
        if ($root === false || !is_dir($root)) {
            throw new Failure("The project folder $folder does not exist.");
        }
        $manifest = self::manifest($root);
        $vendor = self::absolute($root, getenv('COMPOSER_VENDOR_DIR') ?: $manifest['config']['vendor-dir'] ?? 'vendor');
        $isClassic = is_dir($root . '/typo3/sysext/core') && !is_dir($vendor . '/typo3/cms-core');
        if ($isClassic || self::absolute($root, $manifest['extra']['typo3/cms']['web-dir'] ?? 'public') === $root) {
            return new self($root, $isClassic ? null : $vendor, $root . '/typo3temp/var', $root . '/typo3conf');
        }
        return new self($root, $vendor, $root . '/var', $root . '/config');
    }

    public function corePath(): string
    {
        return $this->vendor === null ? $this->root . '/typo3/sysext/core' : $this->vendor . '/typo3/cms-core';
    }

    public function hasTypo3(): bool
    {
        return is_dir($this->corePath());
    }

    /**
     * TYPO3's command line script.
     */
    public function console(): string
    {
        return $this->vendor === null ? $this->corePath() . '/bin/typo3' : $this->vendor . '/typo3/cms-cli/typo3';
    }

    /**
     * The `devmcp` command: in Composer's bin-dir, or else in the package.
     */
    public function launcher(): string
    {
        $folder = getenv('COMPOSER_BIN_DIR') ?: self::manifest($this->root)['config']['bin-dir'] ?? '{$vendor-dir}/bin';
        $inBinDir = self::absolute($this->root, str_replace('{$vendor-dir}', (string) $this->vendor, $folder)) . '/devmcp';
        $file = $this->vendor === null ? "$this->config/ext/devmcp/php/bin/devmcp" : $inBinDir;
        return is_file($file) ? $file : Package::path('php/bin/devmcp');
    }

    public function autoloader(): string
    {
        return ($this->vendor ?? dirname((string) realpath($this->root . '/typo3')) . '/vendor') . '/autoload.php';
    }

    /**
     * Shortens every path of the project in a text.
     */
    public function relative(string $text): string
    {
        return str_replace($this->root . '/', '', $text);
    }

    /**
     * @return array<string, mixed>
     */
    private static function manifest(string $root): array
    {
        $file = $root . '/composer.json';
        $manifest = is_file($file) ? json_decode(ltrim((string) file_get_contents($file), "\u{FEFF}"), true) : null;
        return is_array($manifest) ? $manifest : [];
    }

    private static function absolute(string $root, string $path): string
    {
        $path = rtrim(str_starts_with($path, '/') ? $path : "$root/$path", '/');
        return realpath($path) ?: $path;
    }
}
