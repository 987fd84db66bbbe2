<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use TYPO3Fluid\Fluid\View\TemplatePaths;

/**
 * The files that one view has looked up so far.
 *
 * @internal
 */
final readonly class ResolvedFiles
{
    /**
     * Each is keyed by the name that was asked for.
     *
     * @param array<string> $templates
     * @param array<string> $layouts
     * @param array<string> $partials
     */
    private function __construct(private array $templates, private array $layouts, private array $partials) {}

    public static function of(TemplatePaths $paths): self
    {
        $resolved = (new \ReflectionProperty(TemplatePaths::class, 'resolvedFiles'))->getValue($paths);
        $givenByPath = (new \ReflectionProperty(TemplatePaths::class, 'templatePathAndFilename'))->getValue($paths);

        return new self(
            self::existing([...$resolved['templates'] ?? [], $givenByPath]),
            self::existing($resolved['layouts'] ?? []),
            self::existing($resolved['partials'] ?? []),
        );
    }

    /** @return list<string> */
    public function all(): array
    {
        return [...array_values($this->templates), ...array_values($this->layouts), ...array_values($this->partials)];
    }

    public function template(): ?string
    {
        return array_values($this->templates)[0] ?? null;
    }

    public function layout(): ?string
    {
        return array_values($this->layouts)[0] ?? null;
    }

    public function partial(string $name): ?string
    {
        foreach ($this->partials as $nameWithFormat => $file) {
            if (preg_replace('/\.\w+$/', '', (string) $nameWithFormat) === $name) {
                return $file;
            }
        }

        return null;
    }

    /**
     * @param array<?string> $files
     * @return array<string>
     */
    private static function existing(array $files): array
    {
        return array_filter(array_filter($files), is_file(...));
    }
}
