<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Native;

use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Process\Program;

/**
 * What this machine has for building and loading the libraries, and how to get the rest.
 *
 * @internal
 */
final class Toolchain
{
    private const RUSTUP = 'curl -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal';

    public static function cargo(): string
    {
        $cargo = Program::find('cargo', [getenv('HOME') . '/.cargo/bin']);
        if ($cargo !== null) {
            return $cargo;
        }
        $compiler = self::installCommand('build-essential');
        $rust = self::isInDdev() ? 'ddev exec "' . self::RUSTUP . '"' : self::RUSTUP;
        throw new Failure(
            'Building the native library needs cargo 1.91 or later and a C compiler. '
            . "A release of this package needs neither.\nTo get them, run:\n  $compiler\n  $rust",
        );
    }

    /**
     * The variables with which cargo builds an extension for the running PHP.
     *
     * @return array<string, string>|null null if it cannot be built here
     */
    public static function extensionVariables(): ?array
    {
        $phpConfig = self::phpConfig();
        if ($phpConfig === null || Program::find('clang') === null) {
            return null;
        }
        return ['PHP' => PHP_BINARY, 'PHP_CONFIG' => $phpConfig];
    }

    public static function hasFfi(): bool
    {
        return extension_loaded('ffi') || is_file(ini_get('extension_dir') . '/ffi.so');
    }

    public static function whatFfiNeeds(): string
    {
        $command = self::installCommand(self::phpPackage('common'));
        return "its FFI extension ($command; in Docker's php image: docker-php-ext-install ffi)";
    }

    public static function whatTheExtensionNeeds(): string
    {
        $command = self::installCommand('clang', 'libclang-dev', self::phpPackage('dev'));
        return "clang and the headers of this PHP ($command)";
    }

    private static function phpPackage(string $part): string
    {
        return sprintf('php%d.%d-%s', PHP_MAJOR_VERSION, PHP_MINOR_VERSION, $part);
    }

    private static function installCommand(string ...$packages): string
    {
        if (self::isInDdev()) {
            return 'ddev config --webimage-extra-packages=' . implode(',', $packages) . ' && ddev restart';
        }
        return 'sudo apt-get install ' . implode(' ', $packages);
    }

    private static function isInDdev(): bool
    {
        return getenv('IS_DDEV_PROJECT') === 'true';
    }

    /**
     * The php-config of the running PHP, which need not be the first on the PATH.
     */
    private static function phpConfig(): ?string
    {
        foreach (['php-config' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION, 'php-config'] as $name) {
            $program = Program::find($name, [dirname(PHP_BINARY)]);
            if ($program === null) {
                continue;
            }
            $versionId = (int) Program::capture([$program, '--vernum'])->output;
            $isSameMinor = intdiv($versionId, 100) === intdiv(PHP_VERSION_ID, 100);
            if ($isSameMinor) {
                return $program;
            }
        }
        return null;
    }
}
