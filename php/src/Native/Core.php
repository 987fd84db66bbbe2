<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Native;

use DevMcp\Runtime\Failure;

/**
 * The Rust core of this process. `src/api.rs` lists its functions.
 *
 * @internal
 */
final class Core
{
    /** The core's parser stops at 128. */
    private const MAX_DEPTH = 100;
    private const JSON_FLAGS = JSON_THROW_ON_ERROR
        | JSON_INVALID_UTF8_SUBSTITUTE
        | JSON_UNESCAPED_SLASHES
        | JSON_UNESCAPED_UNICODE
        | JSON_PRESERVE_ZERO_FRACTION;

    private static ?Binding $binding = null;

    public static function use(Binding $binding): void
    {
        self::$binding = $binding;
    }

    public static function call(string $function, mixed $arguments = null): mixed
    {
        if (self::$binding === null) {
            throw new Failure('This code runs only inside the MCP server: vendor/bin/devmcp serve');
        }
        $json = self::$binding->invoke($function, self::encode($arguments));
        $reply = json_decode($json, true, flags: JSON_THROW_ON_ERROR);
        if (isset($reply['error'])) {
            throw new Failure($reply['error']);
        }
        return $reply['ok'];
    }

    /**
     * The JSON as it goes over the wire, with broken UTF-8 repaired.
     */
    public static function encode(mixed $value): string
    {
        return json_encode($value, self::JSON_FLAGS, self::MAX_DEPTH);
    }

    /**
     * The text in at most this many bytes, with a mark if it was cut.
     */
    public static function shorten(string $text, int $bytes): string
    {
        return strlen($text) <= $bytes ? $text : self::call('shorten', [$text, $bytes]);
    }
}
