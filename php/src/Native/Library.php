<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Native;

use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Package;
use DevMcp\Runtime\Project;

/**
 * A built core on disk, and what PHP needs to load it.
 *
 * @internal
 */
final readonly class Library
{
    private function __construct(public string $file, public LibraryKind $kind) {}

    public static function at(string $file): self
    {
        $realFile = realpath($file);
        if ($realFile === false) {
            throw new LibraryFailure("The native library $file does not exist.", 'Correct or unset DEV_MCP_LIBRARY.');
        }
        $isExtension = preg_match('/devmcp[-_]ext/', basename($file)) === 1;
        return new self($realFile, $isExtension ? LibraryKind::Extension : LibraryKind::CAbi);
    }

    /**
     * @return list<self> best first
     */
    public static function candidates(Project $project): array
    {
        $named = getenv('DEV_MCP_LIBRARY');
        if (is_string($named) && $named !== '') {
            return [self::at($named)];
        }
        $found = [];
        foreach (LibraryKind::cases() as $kind) {
            foreach ([self::folderOf($project), self::bundledFolder()] as $folder) {
                if (is_file($folder . '/' . $kind->fileName())) {
                    $found[] = new self($folder . '/' . $kind->fileName(), $kind);
                }
            }
        }
        return $found;
    }

    /**
     * Outside vendor/, which Composer replaces, and outside var/devmcp/, which may be deleted under a running server.
     */
    public static function folderOf(Project $project): string
    {
        return $project->var . '/devmcp-native';
    }

    public static function bundledFolder(): string
    {
        return Package::path('Resources/Private/Native');
    }

    /**
     * The options that this PHP process would have to be started with. None if it can load the library as it is.
     *
     * @return list<string>
     */
    public function missingOptions(): array
    {
        if ($this->kind === LibraryKind::Extension) {
            // PHP reads the value as INI syntax.
            return extension_loaded('devmcp') ? [] : ['-d', 'extension="' . addcslashes($this->file, '"\\$') . '"'];
        }
        if (extension_loaded('ffi')) {
            $isEnabled = in_array(strtolower((string) ini_get('ffi.enable')), ['1', 'true', 'on', 'preload'], true);
            return $isEnabled ? [] : ['-d', 'ffi.enable=1'];
        }
        return Toolchain::hasFfi() ? ['-d', 'extension=ffi', '-d', 'ffi.enable=1'] : [];
    }

    public function load(): Binding
    {
        $binding = $this->kind === LibraryKind::Extension ? $this->loadedExtension() : $this->openWithFfi();
        $version = $binding->version();
        if ($version !== Package::VERSION) {
            throw new Failure("$this->file is version $version, but the package is " . Package::VERSION . '.');
        }
        return $binding;
    }

    private function loadedExtension(): Binding
    {
        if (!extension_loaded('devmcp')) {
            $php = 'PHP ' . PHP_VERSION;
            throw new Failure("$php did not load the extension $this->file. It may be built for another PHP.");
        }
        return new ExtensionBinding();
    }

    private function openWithFfi(): Binding
    {
        if (!extension_loaded('ffi')) {
            throw new Failure(
                "$this->file needs PHP's FFI extension, which this PHP lacks. Debian, Ubuntu and DDEV have it in "
                . "php-common; in Docker's php image run `docker-php-ext-install ffi`.",
            );
        }
        try {
            return new FfiBinding($this->file);
        } catch (\FFI\Exception $error) {
            throw new Failure($error->getMessage());
        }
    }
}
