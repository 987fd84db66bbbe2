<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Includes;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineStream;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;

/**
 * Finds out quickly which texts core would start from, those from records and listeners included.
 *
 * @internal
 */
#[Exclude]
final class HashingTokenizer implements TokenizerInterface
{
    public string $hash = '';

    public function tokenize(string $source): LineStream
    {
        $this->hash = hash('xxh128', $this->hash . $source);

        return new LineStream();
    }
}
