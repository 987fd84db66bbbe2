<?php

declare(strict_types=1);

namespace DevMcp\Reader\Unread;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\TypoScript\RecordSources;
use DevMcp\Reader\Value\FolderFiles;

/**
 * Tells whether anything may read a constant: TypoScript under any condition, a PAGEVIEW's template, or PHP.
 *
 * @internal
 */
final class ConstantReaders
{
    private const NAME = '([\w-]++(?:\.[\w-]++)*+)';

    /** @var array<true>|null by the name of a constant, or of one above it with a dot at its end */
    private ?array $names = null;

    public function __construct(
        private readonly Extensions $extensions,
        private readonly OwnTexts $texts,
        private readonly RecordSources $records,
        private readonly Installation $installation,
        private readonly Memo $memo,
    ) {}

    public function mayRead(string $constant): bool
    {
        $this->names ??= $this->read();
        for ($keys = explode('.', $constant); $keys !== []; array_pop($keys)) {
            if (isset($this->names[implode('.', $keys) . '.'])) {
                return true;
            }
        }

        return isset($this->names[$constant]);
    }

    /** @return array<true> */
    private function read(): array
    {
        $names = $this->memo->get([self::class, 'installed'], $this->inInstalledFiles(...))
            + $this->memo->get([self::class, $this->installation->edits()['revision']], $this->inOwnFiles(...));
        foreach ($this->records->all() as $record) {
            $names += self::inTypoScript($record->text());
        }

        return $names;
    }

    /** @return array<true> */
    private function inOwnFiles(): array
    {
        $names = [];
        foreach ($this->texts->files('typoscript,tsconfig,txt,ts,php,html') as $file) {
            $text = (string) file_get_contents($file);
            $names += match (pathinfo($file, PATHINFO_EXTENSION)) {
                'php' => self::inPhp($text),
                'html' => self::inTemplate($text),
                default => self::inTypoScript($text),
            };
        }

        return $names;
    }

    /** @return array<true> */
    private function inInstalledFiles(): array
    {
        $names = [];
        foreach ($this->extensions->all() as $extension) {
            $folder = $extension->folder;
            $files = FolderFiles::below($folder . 'Configuration', 'typoscript,txt');
            foreach ([...$files, ...Files::glob($folder, 'ext_*')] as $file) {
                $names += self::inTypoScript((string) file_get_contents($file));
            }
            if ($extension->isFramework || $extension->key === 'devmcp') {
                continue;
            }
            foreach (FolderFiles::below($folder . 'Classes', 'php') as $file) {
                $names += self::inPhp((string) file_get_contents($file));
            }
            foreach (FolderFiles::below($folder . 'Resources/Private', 'html') as $file) {
                $names += self::inTemplate((string) file_get_contents($file));
            }
        }

        return $names;
    }

    /** @return array<true> */
    private static function inTypoScript(string $text): array
    {
        preg_match_all('/(?:\{|\?\?\s*)\$' . self::NAME . '/', $text, $uses);

        return array_fill_keys($uses[1], true);
    }

    /** @return array<true> A template may hand on all that lies below a name. */
    private static function inTemplate(string $text): array
    {
        preg_match_all('/(?<![\w.])settings\.' . self::NAME . '/', $text, $uses);

        return array_fill_keys(preg_filter('/$/', '.', $uses[1]), true);
    }

    /** @return array<true> */
    private static function inPhp(string $code): array
    {
        $names = self::inTypoScript($code);
        if (preg_match('/FlatSettings|SettingsTree|flatSetup/i', $code) === 1) {
            preg_match_all('/[\'"]' . self::NAME . '\.?[\'"]/', $code, $strings);
            $names += array_fill_keys(preg_filter('/$/', '.', array_diff($strings[1], ['plugin'])), true);
        }

        return $names;
    }
}
