<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Walk;

use DevMcp\Context\Location;
use DevMcp\Reader\Flow\Renderer\Renderer;
use DevMcp\Reader\Flow\Variables;

/**
 * One rendering of a file or a section.
 *
 * @internal
 */
final readonly class Frame
{
    private const DEEPEST = 24;

    /**
     * @param TemplateFile|null $template set in a layout, which renders the sections of its template
     * @param Call|null $call the one that has chosen the variables; null if the renderer has
     * @param list<string> $trail the files and sections that lead here
     */
    public function __construct(
        public Renderer $renderer,
        public TemplateFile $file,
        public Variables $variables,
        public ?TemplateFile $template = null,
        public ?Call $call = null,
        public array $trail = [],
    ) {}

    public function at(int $line): Location
    {
        return $this->file->location->atLine($line);
    }

    /** Null where a file or a section has already rendered itself once. */
    public function enter(TemplateFile $file, string $section, Variables $variables, ?Call $call): ?self
    {
        $step = "{$file->location->name}#$section";
        if (count(array_keys($this->trail, $step, true)) >= 2 || count($this->trail) >= self::DEEPEST) {
            return null;
        }

        return new self($this->renderer, $file, $variables, null, $call, [...$this->trail, $step]);
    }
}
