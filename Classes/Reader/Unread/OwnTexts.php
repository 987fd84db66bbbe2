<?php

declare(strict_types=1);

namespace DevMcp\Reader\Unread;

use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Source\Sources;
use DevMcp\Reader\Value\FolderFiles;

/**
 * What the code and the configuration of the project's own extensions and sites say, in any file and under any
 * condition. It clears what looks unused.
 *
 * @internal
 */
final readonly class OwnTexts
{
    public function __construct(
        private Installation $installation,
        private Sources $sources,
        private Memo $memo,
    ) {}

    /**
     * @param string $endings with commas between them
     * @return list<string> absolute
     */
    public function files(string $endings): array
    {
        $files = FolderFiles::below($this->installation->project->config, $endings);
        foreach ($this->installation->ownCode as $folder) {
            array_push($files, ...Files::glob($folder, '/ext_*.php'));
            foreach (['Classes', 'Configuration', 'ContentBlocks', 'Resources/Private'] as $name) {
                array_push($files, ...FolderFiles::below("$folder/$name", $endings));
            }
        }
        $wanted = explode(',', $endings);

        return array_values(array_filter(
            array_unique($files),
            static fn(string $file): bool => in_array(pathinfo($file, PATHINFO_EXTENSION), $wanted, true),
        ));
    }

    /**
     * The paths in strings, outside comments. One that is put together at run time gives only its literal part.
     *
     * @return array<string, list<string>> by the file that names them
     */
    public function paths(): array
    {
        return $this->memo->get([self::class], function (): array {
            $paths = [];
            foreach ($this->files('php,yaml,yml,typoscript,tsconfig') as $file) {
                $paths[$file] = self::pathsIn($this->sources->resolvedFile($file));
            }

            return array_filter($paths);
        });
    }

    /** @return list<string> */
    private static function pathsIn(Source $source): array
    {
        if (preg_match('#Configuration/|Resources/Private|\.(typoscript|tsconfig)#', $source->text()) !== 1) {
            return [];
        }
        $paths = [];
        foreach ($source->nodes(Text::class) as $text) {
            preg_match_all('#(?:EXT:)?[\w.*-]*+/[\w./*-]*+|[\w*-]++\.(?:typoscript|tsconfig)#', $text->value, $matches);
            array_push($paths, ...$matches[0]);
        }
        $source->release();

        return array_values(array_unique($paths));
    }
}
