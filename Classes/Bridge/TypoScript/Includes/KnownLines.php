<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Includes;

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

    /** Raise it when other statements get a number, since the file outlasts an update. */
    private const FORMAT = 2;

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
        $key = hash('xxh128', self::FORMAT . InstalledVersion::full() . $text);
        $numbers = $this->texts[$key] ?? null;
        if ($numbers === null) {
            $numbers = $count();
            $this->hasNews = true;
        }
        unset($this->texts[$key]);
        $this->texts[$key] = $numbers;

        return $numbers;
    }

    public function keep(): void
    {
        if (!$this->hasNews) {
            return;
        }
        $latest = array_slice($this->texts ?? [], -self::MOST_TEXTS);
        (new Memo(Installation::current()))->write(self::file(), json_encode($latest, JSON_THROW_ON_ERROR));
    }

    private static function file(): string
    {
        return Installation::current()->store . '/typoscript-lines.json';
    }
}
