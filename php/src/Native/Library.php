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
        $isExtension = preg_match('/devmcp[-_]ext/', basename($file)) === 1;
        return new self(
            realpath($file) ?: throw new Failure("The native library $file does not exist.\nCorrect or unset DEV_MCP_LIBRARY."),
            $isExtension ? LibraryKind::Extension : LibraryKind::CAbi,
        );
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
            return in_array(strtolower((string) ini_get('ffi.enable')), ['1', 'true', 'on', 'preload'], true) ? [] : ['-d', 'ffi.enable=1'];
        }
        return is_file(ini_get('extension_dir') . '/ffi.so') ? ['-d', 'extension=ffi', '-d', 'ffi.enable=1'] : [];
    }

    public function load(): Binding
    {
        $binding = $this->kind === LibraryKind::Extension ? $this->loadedExtension() : $this->openWithFfi();
        if ($binding->version() !== Package::VERSION) {
            throw new Failure(sprintf('%s is version %s, but the package is %s.', $this->file, $binding->version(), Package::VERSION));
        }
        return $binding;
    }

    private function loadedExtension(): Binding
    {
        return extension_loaded('devmcp')
            ? new ExtensionBinding()
            : throw new Failure(sprintf('PHP %s did not load the extension %s. It may be built for another PHP.', PHP_VERSION, $this->file));
    }

    private function openWithFfi(): Binding
    {
        if (!extension_loaded('ffi')) {
            throw new Failure("$this->file needs PHP's FFI extension, which this PHP lacks. Debian, Ubuntu and DDEV have it in php-common; in Docker's php image run `docker-php-ext-install ffi`.");
        }
        try {
            return new FfiBinding($this->file);
        } catch (\FFI\Exception $error) {
            throw new Failure($error->getMessage());
        }
    }
}
