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
    public static function of(\DOMElement $element): string
    {
        return trim((string) preg_replace(['/[ \t]+\n/', '/\n{3,}/'], ["\n", "\n\n"], self::text($element)));
    }

    private static function text(\DOMNode $node): string
    {
        if (!$node instanceof \DOMElement) {
            return $node instanceof \DOMText ? (string) preg_replace('/\s+/', ' ', $node->data) : '';
        }
        if (in_array($node->tagName, ['script', 'style', 'nav', 'button', 'svg', 'head'], true) || str_contains($node->getAttribute('class'), 'headerlink')) {
            return '';
        }
        $inner = $node->tagName === 'pre' ? $node->textContent : implode('', array_map(self::text(...), [...$node->childNodes]));
        return match ($node->tagName) {
            'pre' => "\n\n```\n" . trim($inner, "\n") . "\n```\n\n",
            'code' => '`' . trim($inner) . '`',
            'h1', 'h2', 'h3', 'h4', 'h5', 'h6' => "\n\n" . str_repeat('#', (int) $node->tagName[1]) . ' ' . trim($inner) . "\n\n",
            'li' => "\n- " . trim($inner),
            'td', 'th' => trim($inner) . ' | ',
            'br', 'tr', 'dt', 'dd' => "\n" . trim($inner),
            'p', 'div', 'section', 'ul', 'ol', 'dl', 'table', 'blockquote' => "\n\n" . trim($inner) . "\n\n",
            default => $inner,
        };
    }
}
