<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Syntax;

use DevMcp\Reader\Fluid\Node\Literal;
use DevMcp\Reader\Fluid\Node\Setting;
use DevMcp\Reader\Source\Node\Comment;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * The HTML comments of a template. They mean nothing to Fluid, which runs the ViewHelpers in them, but their text
 * is prose.
 *
 * @internal
 */
#[Exclude]
final class HtmlComments
{
    /** @var list<Comment> */
    public array $comments = [];

    /** @var list<int> the offsets at which comments begin and end, in turn */
    private array $borders = [];

    /** How many borders lie before the text that was last asked for. */
    private int $passed = 0;

    public function __construct(string $template)
    {
        $line = 1;
        $counted = 0;
        $start = strpos($template, '<!--');
        while ($start !== false) {
            $closing = strpos($template, '-->', $start + 2);
            if ($closing === false) {
                break;
            }
            $end = $closing + strlen('-->');
            $line += substr_count($template, "\n", $counted, $start - $counted);
            $counted = $start;
            $text = substr($template, $start, $end - $start);
            $this->comments[] = new Comment($text, $line, self::followsCode($template, $start));
            array_push($this->borders, $start, $end);
            $start = strpos($template, '<!--', $end);
        }
    }

    /** Whether more than white space stands before the offset on its line. */
    public static function followsCode(string $template, int $offset): bool
    {
        while ($offset > 0 && str_contains(" \t\r", $template[$offset - 1])) {
            $offset--;
        }

        return $offset > 0 && $template[$offset - 1] !== "\n";
    }

    /**
     * Cuts text where a comment begins or ends. Ask in the order of the template.
     *
     * @param Setting $setting of what lies outside the comments
     * @return list<Literal>
     */
    public function cut(Snippet $text, Setting $setting): array
    {
        $literals = [];
        while ($text->text !== '') {
            while (($this->borders[$this->passed] ?? PHP_INT_MAX) <= $text->offset) {
                $this->passed++;
            }
            $length = min(strlen($text->text), ($this->borders[$this->passed] ?? PHP_INT_MAX) - $text->offset);
            $settingOfPiece = $this->passed % 2 === 1 ? Setting::HtmlComment : $setting;
            $literals[] = new Literal(substr($text->text, 0, $length), $text->line, $settingOfPiece);
            $text = $text->slice($length);
        }

        return $literals;
    }
}
