<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

/**
 * @deprecated Ask a Source for its nodes.
 * @internal
 */
final class Comments
{
    private const PATTERNS = [
        'html' => '#<f:comment>.*?</f:comment>#s',
        'xml' => '/<!--.*?-->/s',
        'yaml' => '/(?<!\S)#.*/',
        'typoscript' => '~^[ \t]*(?:(?:#|//)[^\n]*|/\*.*?(?:\*/|\z))~ms',
    ];

    /** The text with spaces in place of its comments, so that every offset and line stays. */
    public static function blank(string $text, string $kind): string
    {
        $blank = static fn(string $comment): string => (string) preg_replace('/[^\n]/', ' ', $comment);
        if ($kind === 'php') {
            return implode('', array_map(static fn(\PhpToken $token): string => $token->is([T_COMMENT, T_DOC_COMMENT]) ? $blank($token->text) : $token->text, @\PhpToken::tokenize($text)));
        }

        return isset(self::PATTERNS[$kind]) ? preg_replace_callback(self::PATTERNS[$kind], static fn(array $match): string => $blank($match[0]), $text) ?? $text : $text;
    }
}
