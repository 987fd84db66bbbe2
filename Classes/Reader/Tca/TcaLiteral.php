<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Bridge\Tca\TcaPart;

/**
 * A string or an array key in a PHP file that writes TCA.
 *
 * @internal
 */
final readonly class TcaLiteral
{
    /** @param list<string> $path the keys that enclose it, outermost first; a computed one is empty */
    public function __construct(
        public string $value,
        public int $line,
        public array $path,
        public bool $isKey = false,
        private bool $opensArray = false,
    ) {}

    /** The line on which it holds the word. Null if it does not. */
    public function lineOf(string $word): ?int
    {
        if (!str_contains($this->value, $word)) {
            return null;
        }
        $pattern = '/(?<![\w-])' . preg_quote($word, '/') . '(?![\w-]|\.\w)/';
        if (preg_match($pattern, $this->value, $match, PREG_OFFSET_CAPTURE) !== 1) {
            return null;
        }

        return $this->line + substr_count($this->value, "\n", 0, $match[0][1]);
    }

    /** Whether it is the key that opens the part, or the value of the item. */
    public function names(TcaKey $key): bool
    {
        if ($this->value !== $key->name || $this->liesOutside($key)) {
            return false;
        }
        if ($key->part === TcaPart::Item) {
            return !$this->isKey && $this->option() === 'value';
        }

        // The columns that are handed to addTCAcolumns() stand under no key.
        return $this->isKey && ($this->parent() === $key->part->value || ($this->path === [] && $this->opensArray));
    }

    /** Whether its keys say that it is in the part. An argument of addToAllTCAtypes(), for one, has no keys. */
    public function liesInside(TcaKey $key): bool
    {
        $name = match ($key->part) {
            TcaPart::Table => TcaPart::Table->value,
            TcaPart::Item => $key->field,
            default => $key->name,
        };

        return in_array($name, $this->keys(), true);
    }

    /** Whether its keys say that it is in another table or another part. */
    public function liesOutside(TcaKey $key): bool
    {
        $keys = $this->keys();
        if (($keys[0] ?? null) === 'TCA' && isset($GLOBALS['TCA'][$keys[1] ?? '']) && $keys[1] !== $key->table) {
            return true;
        }
        $expected = $key->part === TcaPart::Item ? TcaKey::column($key->table, $key->field) : $key;
        foreach ($keys as $depth => $name) {
            if ($name === 'config') {
                return $expected->part === TcaPart::Column && self::isOtherName($keys[$depth - 1] ?? '', $expected);
            }
            $part = TcaPart::tryFrom($name);
            if ($part !== null && $part !== TcaPart::Item && $name !== $expected->name) {
                return $part !== $expected->part || self::isOtherName($keys[$depth + 1] ?? '', $expected);
            }
        }

        return false;
    }

    /** The innermost key that is no number, such as `renderType`. */
    public function option(): ?string
    {
        foreach (array_reverse($this->path) as $name) {
            if (!is_numeric($name)) {
                return $name;
            }
        }

        return null;
    }

    /** A key may be computed, so only the name of a real part tells against it. */
    private static function isOtherName(string $name, TcaKey $key): bool
    {
        return $key->part !== TcaPart::Table
            && $name !== $key->name
            && isset($GLOBALS['TCA'][$key->table][$key->part->value][$name]);
    }

    private function parent(): ?string
    {
        return $this->path[count($this->path) - 1] ?? null;
    }

    /** @return list<string> */
    private function keys(): array
    {
        return $this->isKey ? [...$this->path, $this->value] : $this->path;
    }
}
