<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Native;

use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Package;
use DevMcp\Runtime\Process\Program;
use DevMcp\Runtime\Project;

/**
 * Builds the native libraries with cargo, whose progress goes to stderr.
 *
 * @internal
 */
final readonly class Builder
{
    private const RUSTUP = 'curl -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal';

    public function __construct(private Project $project) {}

    /**
     * @return list<string> the files built
     */
    public function build(): array
    {
        if (!is_file(Package::path('Cargo.toml'))) {
            throw new Failure('This copy of the package has no Rust sources. Install it from git, or name a library in DEV_MCP_LIBRARY.');
        }
        $cargo = Program::find('cargo', [getenv('HOME') . '/.cargo/bin']) ?? throw new Failure(
            "Building the native library needs cargo 1.91 or later and a C compiler. A release of this package needs neither.\nTo get them, run:\n  "
            . implode("\n  ", [self::installCommand('build-essential'), sprintf(self::isInDdev() ? 'ddev exec "%s"' : '%s', self::RUSTUP)]),
        );
        $php = sprintf('php%d.%d', PHP_MAJOR_VERSION, PHP_MINOR_VERSION);
        $phpConfig = $this->phpConfig();
        $hasFfi = extension_loaded('ffi') || is_file(ini_get('extension_dir') . '/ffi.so');
        $extensionNeeds = 'clang and the headers of this PHP (' . self::installCommand('clang', 'libclang-dev', "$php-dev") . ')';
        $withExtension = $phpConfig !== null && Program::find('clang') !== null;
        if (!$withExtension && !$hasFfi) {
            throw new Failure('This PHP cannot load the library yet. Install either its FFI extension (' . self::installCommand("$php-common") . "; in Docker's php image: docker-php-ext-install ffi), or $extensionNeeds.");
        }

        $inCheckout = $this->project->root === Package::path();
        $folder = $inCheckout ? Library::bundledFolder() : Library::folderOf($this->project);
        $target = getenv('CARGO_TARGET_DIR') ?: ($inCheckout ? Package::path('target') : $folder . '/target');
        if (!is_dir($folder) && !@mkdir($folder, 0777, true)) {
            throw new Failure("Cannot create $folder.");
        }
        fwrite(STDERR, "Building the native library. The first time, this takes a few minutes.\n");
        $command = [$cargo, 'build', '--release', '--locked', '--manifest-path', Package::path('Cargo.toml'), '--target-dir', $target];
        $kinds = LibraryKind::cases();
        if (!$withExtension || !Program::succeeds([...$command, '--workspace'], ['PHP' => PHP_BINARY, 'PHP_CONFIG' => $phpConfig])) {
            fwrite(STDERR, "Leaving out the PHP extension, which needs $extensionNeeds. FFI does the same job.\n");
            $kinds = $hasFfi && Program::succeeds($command) ? [LibraryKind::CAbi] : throw new Failure('The build failed. Its output is above.');
        }
        return array_map(fn(LibraryKind $kind): string => $this->place("$target/release/{$kind->cargoArtifact()}", "$folder/{$kind->fileName()}"), $kinds);
    }

    private static function installCommand(string ...$packages): string
    {
        return self::isInDdev()
            ? 'ddev config --webimage-extra-packages=' . implode(',', $packages) . ' && ddev restart'
            : 'sudo apt-get install ' . implode(' ', $packages);
    }

    private static function isInDdev(): bool
    {
        return getenv('IS_DDEV_PROJECT') === 'true';
    }

    /**
     * By renaming, since overwriting a library crashes the servers that have it loaded.
     */
    private function place(string $built, string $file): string
    {
        $temporary = $file . '.' . getmypid();
        return copy($built, $temporary) && rename($temporary, $file) ? $file : throw new Failure("Cannot write $file.");
    }

    /**
     * The php-config of the running PHP, which need not be the first on the PATH.
     */
    private function phpConfig(): ?string
    {
        foreach (['php-config' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION, 'php-config'] as $name) {
            $program = Program::find($name, [dirname(PHP_BINARY)]);
            if ($program !== null && intdiv((int) Program::capture([$program, '--vernum'])->output, 100) === intdiv(PHP_VERSION_ID, 100)) {
                return $program;
            }
        }
        return null;
    }
}
