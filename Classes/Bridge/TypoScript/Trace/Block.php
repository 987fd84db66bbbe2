<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Trace;

use DevMcp\Bridge\TypoScript\Paths;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\AST\CurrentObjectPath\CurrentObjectPath;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\IdentifierTokenStream;

/**
 * The block in which a statement stands.
 *
 * @internal
 */
#[Exclude]
final readonly class Block
{
    /**
     * @param string $prefix its path with a dot at the end; empty outside all blocks
     * @param int $depth how many keys its path has
     */
    public function __construct(public CurrentObjectPath $cursor, public string $prefix = '', public int $depth = 0) {}

    public function depthOf(IdentifierTokenStream $keys): int
    {
        return $this->depth + count($keys->getAll());
    }

    public function pathOf(IdentifierTokenStream $keys): string
    {
        return $this->prefix . Paths::ofTokens($keys);
    }
}
