<?php

declare(strict_types=1);

namespace DevMcp\Reader\Value;

use DevMcp\Reader\Option\Index\CodeIndex;

/**
 * The words that the installed TYPO3 takes for an option.
 *
 * @internal
 */
final class Vocabularies
{
    /** @var array<string, list<string>> by the name of the vocabulary */
    private array $known = [];

    public function __construct(private readonly CodeIndex $index) {}

    /** @return list<string> none if the code does not tell */
    public function wordsOf(Vocabulary $vocabulary): array
    {
        return $this->known[$vocabulary->name] ??= $this->index->keep(
            [self::class, $vocabulary->name],
            fn(): array => $this->read($vocabulary),
        );
    }

    /** @return list<string> */
    private function read(Vocabulary $vocabulary): array
    {
        [$package, $path] = explode('/', $vocabulary->file(), 2);
        $file = ($this->index->packages()[$package] ?? '') . "/$path";

        return is_file($file) ? ComparedWords::in((string) file_get_contents($file), $vocabulary->subject()) : [];
    }
}
