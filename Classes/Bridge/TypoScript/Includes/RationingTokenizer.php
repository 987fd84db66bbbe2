<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Includes;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineStream;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;

/**
 * Core follows imports without looking back, so a file that imports itself would be read until memory runs out.
 * This gives a text that may import others only a number of times, and after that an empty one.
 *
 * @internal
 */
#[Exclude]
final class RationingTokenizer implements TokenizerInterface
{
    public bool $hasWithheld = false;

    /** @var array<string, int> by the hash of a text */
    private array $requests = [];

    public function __construct(private readonly TokenizerInterface $tokenizer, private readonly int $ration) {}

    public static function mayImport(string $text): bool
    {
        return str_contains($text, '@import') || str_contains($text, '<INCLUDE_TYPOSCRIPT');
    }

    public function tokenize(string $source): LineStream
    {
        if (self::mayImport($source)) {
            $hash = hash('xxh128', $source);
            $this->requests[$hash] = ($this->requests[$hash] ?? 0) + 1;
            if ($this->requests[$hash] > $this->ration) {
                $this->hasWithheld = true;

                return new LineStream();
            }
        }

        return $this->tokenizer->tokenize($source);
    }
}
