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
 * @internal
 */
final readonly class ClassIndex
{
    private const SHARDS = 64;

    public function __construct(private Installation $installation, private Folders $folders, private Memo $memo) {}

    /**
     * @param string $name whole, or its end; in any letter case
     * @return array<string, string> files by class
     */
    public function find(string $name): array
    {
        $short = strtolower(ClassNames::short($name));
        $alike = self::unpack($this->shards()[crc32($short) % self::SHARDS])[$short] ?? [];
        $isWhole = static fn(string $class): bool => strcasecmp($class, $name) === 0;

        return array_filter($alike, $isWhole, ARRAY_FILTER_USE_KEY) ?: array_filter($alike, static fn(string $class): bool => str_ends_with(strtolower($class), strtolower("\\$name")), ARRAY_FILTER_USE_KEY);
    }

    /** @return list<string> classes whose short name is the same or near */
    public function near(string $name): array
    {
        $all = array_merge(...array_map(self::unpack(...), $this->shards()));
        $shorts = Nearest::all(ClassNames::short($name), array_keys($all));

        return array_slice(array_merge(...array_map(static fn(string $short): array => array_keys($all[$short]), $shorts)), 0, 5);
    }

    /** The class that an old name stands for. */
    public function aliasTarget(string $name): ?string
    {
        $maps = array_filter(array_map(static fn(string $folder): string => "$folder/Migrations/Code/ClassAliasMap.php", array_values($this->folders->all())), is_file(...));

        return array_change_key_case(array_merge(...array_map(static fn(string $file): array => require $file, $maps)))[strtolower($name)] ?? null;
    }

    /** @return array<int, array<string, array<string, string>>|Packed> files by class, by short name in lower case */
    private function shards(): array
    {
        return $this->memo->get([self::class], function (): array {
            $shards = array_fill(0, self::SHARDS, []);
            foreach ($this->scan() as $class => $file) {
                $short = strtolower(ClassNames::short($class));
                $shards[crc32($short) % self::SHARDS][$short][$class] ??= $file;
            }
            $pack = $this->memo->packer();

            return array_map(static fn(array $shard): array|Packed => $pack($shard) ?? $shard, $shards);
        });
    }

    /**
     * @param array<string, array<string, string>>|Packed $shard
     * @return array<string, array<string, string>>
     */
    private static function unpack(array|Packed $shard): array
    {
        return $shard instanceof Packed ? $shard->unpack() : $shard;
    }

    /** @return iterable<string, string> */
    private function scan(): iterable
    {
        $maps = dirname($this->installation->project->autoloader()) . '/composer';
        $prefixes = is_file("$maps/autoload_psr4.php") ? require "$maps/autoload_psr4.php" : [];
        foreach (class_exists(ClassLoader::class, false) ? ClassLoader::getRegisteredLoaders() : [] as $loader) {
            $prefixes += $loader->getPrefixesPsr4();
        }
        foreach ($prefixes as $prefix => $folders) {
            foreach (array_filter(array_map(realpath(...), $folders)) as $folder) {
                foreach (Files::below($folder, '#^' . preg_quote($folder, '#') . '(/[A-Z]\w*)+\.php$#') as $file) {
                    yield $prefix . strtr(substr($file, strlen($folder) + 1, -4), '/', '\\') => $file;
                }
            }
        }
        yield from array_filter(is_file("$maps/autoload_classmap.php") ? require "$maps/autoload_classmap.php" : [], is_file(...));
    }
}
