<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

/**
 * The readable text of an element, with headings, lists and code marked as in Markdown.
 *
 * @internal
 */
final class HtmlText
{
    private const WITHOUT_PROSE = ['script', 'style', 'nav', 'button', 'svg', 'head'];

    public static function of(\DOMElement $element): string
    {
        $text = (string) preg_replace('/[ \t]+\n/', "\n", self::ofElement($element));

        return trim((string) preg_replace('/\n{3,}/', "\n\n", $text));
    }

    private static function ofElement(\DOMElement $element): string
    {
        $tag = $element->tagName;
        $isAnchorOfHeading = str_contains($element->getAttribute('class'), 'headerlink');
        if ($isAnchorOfHeading || in_array($tag, self::WITHOUT_PROSE, true)) {
            return '';
        }
        if ($tag === 'pre') {
            return "\n\n```\n" . trim($element->textContent, "\n") . "\n```\n\n";
        }
        $inner = self::ofChildren($element);
        $trimmed = trim($inner);

        return match ($tag) {
            'code' => "`$trimmed`",
            'h1', 'h2', 'h3', 'h4', 'h5', 'h6' => "\n\n" . str_repeat('#', (int) $tag[1]) . " $trimmed\n\n",
            'li' => "\n- $trimmed",
            'td', 'th' => "$trimmed | ",
            'br', 'tr', 'dt', 'dd' => "\n$trimmed",
            'p', 'div', 'section', 'ul', 'ol', 'dl', 'table', 'blockquote' => "\n\n$trimmed\n\n",
            default => $inner,
        };
    }

    private static function ofChildren(\DOMElement $element): string
    {
        $text = '';
        foreach ($element->childNodes as $child) {
            if ($child instanceof \DOMElement) {
                $text .= self::ofElement($child);
            } elseif ($child instanceof \DOMText) {
                $text .= preg_replace('/\s+/', ' ', $child->data);
            }
        }

        return $text;
    }
}
