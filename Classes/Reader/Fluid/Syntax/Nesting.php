<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Syntax;

use DevMcp\Reader\Fluid\Node\Literal;
use DevMcp\Reader\Fluid\Node\Part;
use DevMcp\Reader\Fluid\Node\Setting;
use DevMcp\Reader\Source\Node\SyntaxError;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Puts the parts of a template, or of one argument, between the tags that enclose them. It goes on after a tag that
 * is not closed or not opened.
 *
 * @internal
 */
#[Exclude]
final class Nesting
{
    /** @var list<SyntaxError> */
    public array $errors = [];

    /** @var list<Part> */
    private array $top = [];

    /** @var list<OpenTag> the innermost last */
    private array $open = [];

    /** Text is held back, since Fluid's patterns cut it at every brace that turns out to mean nothing. */
    private string $text = '';
    private ?Snippet $startOfText = null;

    /** @param HtmlComments|null $comments null within an argument */
    public function __construct(public readonly Setting $setting, private readonly ?HtmlComments $comments = null) {}

    public function addText(Snippet $text): void
    {
        $this->startOfText ??= $text;
        $this->text .= $text->text;
    }

    public function add(Part $part): void
    {
        $this->endText();
        $this->append($part);
    }

    public function open(OpenTag $tag): void
    {
        $this->endText();
        $this->open[] = $tag;
    }

    public function close(string $name, Snippet $tag): void
    {
        $this->endText();
        for ($depth = count($this->open) - 1; $depth >= 0; $depth--) {
            if ($this->open[$depth]->isClosedBy($name)) {
                $this->closeDownTo($depth, isClosedInText: true);

                return;
            }
        }
        $this->errors[] = new SyntaxError("$tag->text closes nothing.", $tag->line);
    }

    /** @return list<Part> */
    public function finish(): array
    {
        $this->endText();
        $this->closeDownTo(0, isClosedInText: false);

        return $this->top;
    }

    /** @param bool $isClosedInText whether the tag at that depth has a closing tag. Those within it have none. */
    private function closeDownTo(int $depth, bool $isClosedInText): void
    {
        foreach (array_reverse(array_slice($this->open, $depth), true) as $distance => $tag) {
            if ($distance > 0 || !$isClosedInText) {
                $this->errors[] = new SyntaxError("<$tag->name> is never closed.", $tag->line);
            }
            array_pop($this->open);
            $this->append($tag->close());
        }
    }

    private function endText(): void
    {
        if ($this->startOfText === null) {
            return;
        }
        $text = new Snippet($this->text, $this->startOfText->line, $this->startOfText->offset);
        $this->startOfText = null;
        $this->text = '';
        $literals = $this->comments?->cut($text, $this->setting);
        foreach ($literals ?? [new Literal($text->text, $text->line, $this->setting)] as $literal) {
            $this->append($literal);
        }
    }

    private function append(Part $part): void
    {
        if ($this->open === []) {
            $this->top[] = $part;
        } else {
            $this->open[array_key_last($this->open)]->children[] = $part;
        }
    }
}
