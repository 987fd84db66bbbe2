<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\Source;

use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;

/**
 * Keeps the line numbers of a text's statements from one boot to the next. Finding them takes a quarter of a
 * compilation, and an edit leaves most texts as they were.
 *
 * @internal
 */
final class KnownLines
{
    private const MOST_TEXTS = 1500;

    /** @var array<string, list<?int>>|null the one used last at the end */
    private ?array $texts = null;
    private bool $hasNews = false;

    /**
     * @param \Closure(): list<?int> $count
     * @return list<?int>
     */
    public function of(string $text, \Closure $count): array
    {
        $this->texts ??= (array) json_decode((string) @file_get_contents(self::file()), true);
        $key = hash('xxh128', InstalledVersion::full() . $text);
        $this->hasNews = $this->hasNews || !isset($this->texts[$key]);
        $numbers = $this->texts[$key] ?? $count();
        unset($this->texts[$key]);
        return $this->texts[$key] = $numbers;
    }

    public function keep(): void
    {
        if ($this->hasNews) {
            (new Memo(Installation::current()))->write(self::file(), json_encode(array_slice($this->texts ?? [], -self::MOST_TEXTS), JSON_THROW_ON_ERROR));
        }
    }

    private static function file(): string
    {
        return Installation::current()->store . '/typoscript-lines.json';
    }
}
