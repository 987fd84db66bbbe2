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
    public function __construct(
        public string $root,
        public ?string $vendor,
        public string $var,
        public string $config,
    ) {}

    /**
     * The project that this package is installed in, or else the one around the working directory.
     */
    public static function find(): self
    {
        return self::at(self::rootOfComposer() ?? self::rootOfClassicSite() ?? self::rootAround((string) getcwd()));
    }

    public static function at(string $folder): self
    {
        $root = realpath($folder);
        if ($root === false || !is_dir($root)) {
            throw new Failure("The project folder $folder does not exist.");
        }
        $manifest = Manifest::of($root);
        $vendor = $manifest->vendorFolder();
        $isClassic = is_dir($root . '/typo3/sysext/core') && !is_dir($vendor . '/typo3/cms-core');
        if ($isClassic) {
            return new self($root, null, $root . '/typo3temp/var', $root . '/typo3conf');
        }
        if ($manifest->webFolder() === $root) {
            return new self($root, $vendor, $root . '/typo3temp/var', $root . '/typo3conf');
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
        $file = $this->vendor === null
            ? $this->config . '/ext/devmcp/php/bin/devmcp'
            : Manifest::of($this->root)->binFolder() . '/devmcp';
        return is_file($file) ? $file : Package::path('php/bin/devmcp');
    }

    public function autoloader(): string
    {
        if ($this->vendor !== null) {
            return $this->vendor . '/autoload.php';
        }
        // In a classic installation, typo3/ is often a link into TYPO3's unpacked sources.
        return dirname((string) realpath($this->root . '/typo3')) . '/vendor/autoload.php';
    }

    /**
     * Shortens every path of the project in a text.
     */
    public function relative(string $text): string
    {
        return str_replace($this->root . '/', '', $text);
    }

    private static function rootOfComposer(): ?string
    {
        // Composer's bin proxies set this.
        $autoloader = $GLOBALS['_composer_autoload_path'] ?? null;
        if (!is_string($autoloader)) {
            return null;
        }
        $file = dirname($autoloader) . '/composer/installed.php';
        if (!is_file($file)) {
            return null;
        }
        $installed = require $file;
        return $installed['root']['install_path'];
    }

    private static function rootOfClassicSite(): ?string
    {
        $site = Package::path('../../..');
        return is_dir($site . '/typo3/sysext/core') ? $site : null;
    }

    private static function rootAround(string $start): string
    {
        for ($folder = $start; dirname($folder) !== $folder; $folder = dirname($folder)) {
            $isClassic = is_dir($folder . '/typo3conf') && is_dir($folder . '/typo3/sysext/core');
            if ($isClassic || is_file($folder . '/composer.json')) {
                return $folder;
            }
        }
        return $start;
    }
}
