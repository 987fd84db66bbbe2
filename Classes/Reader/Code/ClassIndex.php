<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use Composer\Autoload\ClassLoader;
use DevMcp\Answer\Nearest;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Context\Packed;
use DevMcp\Reader\Extension\Folders;

/**
 * The file of every installed class, from Composer's maps and the extensions' folders. It needs no boot.
 *
 * @phpstan-type Shard array<string, array<string, string>>
 *
 * @internal
 */
final readonly class ClassIndex
{
    /** A search unpacks only one of them. Each holds files by class, by the short name in lower case. */
    private const SHARDS = 64;
    private const MOST_NEAR = 5;

    public function __construct(private Installation $installation, private Folders $folders, private Memo $memo) {}

    /**
     * @param string $name whole, or its end; in any letter case
     * @return array<string, string> files by class
     */
    public function find(string $name): array
    {
        $short = strtolower(ClassNames::short($name));
        $shard = self::unpack($this->shards()[self::shardOf($short)]);
        $whole = [];
        $ending = [];
        foreach ($shard[$short] ?? [] as $class => $file) {
            if (strcasecmp($class, $name) === 0) {
                $whole[$class] = $file;
            } elseif (str_ends_with(strtolower($class), strtolower("\\$name"))) {
                $ending[$class] = $file;
            }
        }

        return $whole ?: $ending;
    }

    /** @return list<string> classes whose short name is the same or near */
    public function near(string $name): array
    {
        $all = [];
        foreach ($this->shards() as $shard) {
            $all += self::unpack($shard);
        }
        $classes = [];
        foreach (Nearest::all(ClassNames::short($name), array_keys($all)) as $short) {
            array_push($classes, ...array_keys($all[$short]));
        }

        return array_slice($classes, 0, self::MOST_NEAR);
    }

    /** The class that an old name stands for. */
    public function aliasTarget(string $name): ?string
    {
        $targets = [];
        foreach ($this->folders->all() as $folder) {
            $targets = array_merge($targets, self::readMap("$folder/Migrations/Code/ClassAliasMap.php"));
        }

        return array_change_key_case($targets)[strtolower($name)] ?? null;
    }

    /** @return array<int, Shard|Packed> */
    private function shards(): array
    {
        return $this->memo->get([self::class], function (): array {
            $shards = array_fill(0, self::SHARDS, []);
            foreach ($this->scan() as $class => $file) {
                $short = strtolower(ClassNames::short($class));
                $shards[self::shardOf($short)][$short][$class] ??= $file;
            }
            $pack = $this->memo->packer();

            return array_map(static fn(array $shard): array|Packed => $pack($shard) ?? $shard, $shards);
        });
    }

    private static function shardOf(string $short): int
    {
        return crc32($short) % self::SHARDS;
    }

    /**
     * @param Shard|Packed $shard
     * @return Shard
     */
    private static function unpack(array|Packed $shard): array
    {
        return $shard instanceof Packed ? $shard->unpack() : $shard;
    }

    /** @return iterable<string, string> files by class */
    private function scan(): iterable
    {
        $maps = dirname($this->installation->project->autoloader()) . '/composer';
        foreach (self::readMap("$maps/autoload_psr4.php") + self::registeredPrefixes() as $prefix => $folders) {
            foreach (array_filter(array_map(realpath(...), $folders)) as $folder) {
                foreach (Files::below($folder, '#^' . preg_quote($folder, '#') . '(/[A-Z]\w*)+\.php$#') as $file) {
                    yield ClassNames::ofFile($file, $folder, $prefix) => $file;
                }
            }
        }
        foreach (self::readMap("$maps/autoload_classmap.php") as $class => $file) {
            // symfony/cache has a class whose name is a byte that JSON cannot carry.
            if (mb_check_encoding($class, 'UTF-8') && is_file($file)) {
                yield $class => $file;
            }
        }
    }

    /** @return array<string, list<string>> folders by prefix; none if no autoloader has been loaded */
    private static function registeredPrefixes(): array
    {
        if (!class_exists(ClassLoader::class, false)) {
            return [];
        }
        $prefixes = [];
        foreach (ClassLoader::getRegisteredLoaders() as $loader) {
            $prefixes += $loader->getPrefixesPsr4();
        }

        return $prefixes;
    }

    /** @return array<string, mixed> */
    private static function readMap(string $file): array
    {
        return is_file($file) ? require $file : [];
    }
}
