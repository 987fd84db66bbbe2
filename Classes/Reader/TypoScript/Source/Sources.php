<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\Source;

use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\RootInclude;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;

/**
 * The TypoScript or TSconfig of one page, not read until it has to be compiled.
 *
 * @internal
 */
final class Sources
{
    public readonly NumberingTokenizer $tokenizer;
    private readonly KnownLines $knownLines;
    private ?RootInclude $tree = null;

    /**
     * @param array<mixed> $key all that the texts depend on besides files
     * @param \Closure(TokenizerInterface): RootInclude $read
     * @param \Closure(IncludeInterface): ?string $place names an include that has no path, if it has lines to count
     * @param \Closure(string): ?string $settingPlace where a site setting comes from
     */
    public function __construct(
        public readonly array $key,
        private readonly \Closure $read,
        public readonly \Closure $place,
        public readonly \Closure $settingPlace,
    ) {
        $this->tokenizer = new NumberingTokenizer($this->knownLines = new KnownLines());
    }

    public function tree(): RootInclude
    {
        if ($this->tree === null) {
            $this->tree = ($this->read)($this->tokenizer);
            $this->knownLines->keep();
        }
        return $this->tree;
    }
}
