<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Renderer;

use DevMcp\Context\Files;
use DevMcp\Reader\Registry\PluginController;

/**
 * An action of a plugin, under the TypoScript of one site.
 *
 * @internal
 */
final readonly class PluginAction
{
    /**
     * @param string $name without the suffix "Action"
     * @param array<mixed> $settings the keys that TypoScript sets, as a tree
     */
    public function __construct(
        public PluginController $controller,
        public string $name,
        public ViewPaths $paths,
        public array $settings,
    ) {}

    /** @return array<string, string> the absolute file that wins, by format */
    public function templates(): array
    {
        return array_map(static fn(array $files): string => $files[0], $this->candidates());
    }

    /** @return array<string, non-empty-list<string>> by format: the file that wins, and those that it overrides */
    public function candidates(): array
    {
        $candidates = [];
        foreach ($this->paths->templates as $folder) {
            foreach (Files::glob($folder . $this->controller->alias . '/' . ucfirst($this->name), '.*') as $file) {
                $format = pathinfo($file, PATHINFO_EXTENSION);
                $candidates[$format]
                    ??= ViewPaths::find($this->paths->templates, $this->name, $format, $this->controller->alias);
            }
        }

        return array_filter($candidates);
    }
}
