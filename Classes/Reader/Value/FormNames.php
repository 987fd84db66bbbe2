<?php

declare(strict_types=1);

namespace DevMcp\Reader\Value;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\TypoScript\Syntax\Statement;
use DevMcp\Context\Memo;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Source\Sources;
use DevMcp\Reader\Yaml\YamlEntry;

/**
 * The names that any extension defines for the form framework, in whatever prototype.
 *
 * @internal
 */
final class FormNames
{
    public const PROTOTYPES = 'prototypes';
    public const ELEMENTS = 'formElementsDefinition';
    public const VALIDATORS = 'validatorsDefinition';
    public const FINISHERS = 'finishersDefinition';
    private const SECTIONS = [self::PROTOTYPES, self::ELEMENTS, self::VALIDATORS, self::FINISHERS];

    /** @var array<string, array<true>>|null by section and name */
    private ?array $names = null;

    public function __construct(
        private readonly Extensions $extensions,
        private readonly Sources $sources,
        private readonly Memo $memo,
    ) {}

    /**
     * @param string $section one of the constants
     * @return list<int|string>
     */
    public function in(string $section): array
    {
        $this->names ??= $this->memo->get([self::class], $this->read(...));

        return array_keys($this->names[$section] ?? []);
    }

    /** @return array<string, array<true>> */
    private function read(): array
    {
        $names = [];
        foreach ($this->files() as $source) {
            if (!str_contains($source->text(), self::PROTOTYPES)) {
                continue;
            }
            foreach (self::pathsIn($source) as $path) {
                foreach (array_intersect(array_slice($path, 0, -1), self::SECTIONS) as $depth => $section) {
                    $names[$section][$path[$depth + 1]] = true;
                }
            }
            $source->release();
        }

        return $names;
    }

    /** @return iterable<list<string>> */
    private static function pathsIn(Source $source): iterable
    {
        yield from array_column($source->nodes(YamlEntry::class), 'path');
        // TypoScript adds to the prototypes through yamlSettingsOverrides.
        foreach ($source->nodes(Statement::class) as $statement) {
            yield explode('.', $statement->path);
        }
    }

    /** @return iterable<Source> */
    private function files(): iterable
    {
        foreach ($this->extensions->active() as $package) {
            foreach (['Configuration/', 'Resources/Private/'] as $folder) {
                foreach (FolderFiles::below($package->getPackagePath() . $folder, 'yaml,yml,typoscript') as $file) {
                    yield $this->sources->resolvedFile($file);
                }
            }
        }
    }
}
