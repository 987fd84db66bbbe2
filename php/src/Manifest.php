<?php

declare(strict_types=1);

namespace DevMcp\Runtime;

/**
 * The folders that a project's composer.json names, as absolute paths.
 *
 * @internal
 */
final readonly class Manifest
{
    /**
     * @param array<string, mixed> $content
     */
    private function __construct(private string $root, private array $content) {}

    /**
     * A file that is missing or broken gives Composer's defaults.
     */
    public static function of(string $root): self
    {
        $file = $root . '/composer.json';
        if (!is_file($file)) {
            return new self($root, []);
        }
        $content = json_decode(ltrim((string) file_get_contents($file), "\u{FEFF}"), true);
        return new self($root, is_array($content) ? $content : []);
    }

    public function vendorFolder(): string
    {
        $configured = $this->content['config']['vendor-dir'] ?? 'vendor';
        return $this->absolute(getenv('COMPOSER_VENDOR_DIR') ?: $configured);
    }

    public function binFolder(): string
    {
        $configured = $this->content['config']['bin-dir'] ?? '{$vendor-dir}/bin';
        $folder = getenv('COMPOSER_BIN_DIR') ?: $configured;
        return $this->absolute(str_replace('{$vendor-dir}', $this->vendorFolder(), $folder));
    }

    public function webFolder(): string
    {
        return $this->absolute($this->content['extra']['typo3/cms']['web-dir'] ?? 'public');
    }

    private function absolute(string $path): string
    {
        $path = rtrim(str_starts_with($path, '/') ? $path : "$this->root/$path", '/');
        return realpath($path) ?: $path;
    }
}
