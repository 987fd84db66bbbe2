<?php

declare(strict_types=1);

namespace DevMcp\Reader\Xml;

use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Makes nodes of a document. libxml knows only the line on which a start tag or a comment ends, so the line on which
 * it begins is looked up in the text.
 *
 * @internal
 */
#[Exclude]
final class XmlWalk
{
    /** @var array<int, object> */
    private array $nodes = [];

    private int $nextPosition = 0;

    /** @param list<string> $lines */
    private function __construct(private readonly array $lines) {}

    /** @return list<object> in the order of the text */
    public static function nodesOf(\DOMDocument $document, string $text): array
    {
        $walk = new self(explode("\n", $text));
        $walk->visitChildren($document, []);
        ksort($walk->nodes);

        return array_values($walk->nodes);
    }

    /**
     * @param list<string> $path
     * @return list<XmlElement>
     */
    private function visitChildren(\DOMNode $parent, array $path): array
    {
        $elements = [];
        for ($node = $parent->firstChild; $node !== null; $node = $node->nextSibling) {
            if ($node instanceof \DOMElement) {
                $elements[] = $this->visitElement($node, $path);
            } elseif ($node instanceof \DOMComment) {
                $this->visitComment($node);
            }
        }

        return $elements;
    }

    /** @param list<string> $parentPath */
    private function visitElement(\DOMElement $node, array $parentPath): XmlElement
    {
        // The element comes before its children, but can only be made after them.
        $position = $this->nextPosition++;
        $name = (string) $node->localName;
        $path = [...$parentPath, $name];
        $endOfTag = $node->getLineNo();
        $line = $this->lastLineWith("<$node->tagName", 1, $endOfTag);
        if ($line < $endOfTag) {
            $this->add(new Unbreakable($line, $endOfTag));
        }
        $attributes = $this->visitAttributes($node, $line, $endOfTag);
        $text = self::ownText($node);
        $this->visitText($text, $name, $endOfTag);
        $element = new XmlElement($name, $path, $attributes, $text, $line, $this->visitChildren($node, $path));
        $this->nodes[$position] = $element;

        return $element;
    }

    /** @return array<string, string> */
    private function visitAttributes(\DOMElement $node, int $line, int $endOfTag): array
    {
        $attributes = [];
        foreach ($node->attributes as $attribute) {
            $name = $attribute->nodeName;
            $attributes[$name] = $attribute->value;
            $this->add(new Text($attribute->value, $this->lastLineWith("$name=", $line, $endOfTag), $name));
        }

        return $attributes;
    }

    private function visitText(string $text, string $element, int $endOfTag): void
    {
        $value = trim($text);
        if ($value === '') {
            return;
        }
        $indent = strlen($text) - strlen(ltrim($text));
        $this->add(new Text($value, $endOfTag + substr_count($text, "\n", 0, $indent), $element));
        if (str_contains($text, "\n")) {
            $this->add(new Unbreakable($endOfTag, $endOfTag + substr_count($text, "\n")));
        }
    }

    private function visitComment(\DOMComment $node): void
    {
        $line = $node->getLineNo() - substr_count($node->data, "\n");
        $before = (string) strstr($this->lines[$line - 1] ?? '', '<!--', true);
        $this->add(new Comment($node->data, $line, trim($before, " \t\u{FEFF}") !== ''));
    }

    private function add(object $node): void
    {
        $this->nodes[$this->nextPosition++] = $node;
    }

    private function lastLineWith(string $needle, int $first, int $last): int
    {
        for ($line = $last; $line >= $first; $line--) {
            if (str_contains($this->lines[$line - 1] ?? '', $needle)) {
                return $line;
            }
        }

        return $last;
    }

    private static function ownText(\DOMElement $element): string
    {
        $text = '';
        for ($node = $element->firstChild; $node !== null; $node = $node->nextSibling) {
            if ($node instanceof \DOMText) {
                $text .= $node->data;
            }
        }

        return $text;
    }
}
