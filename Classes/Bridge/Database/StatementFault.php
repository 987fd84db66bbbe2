<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Database;

use TYPO3\CMS\Core\Database\Schema\Exception\StatementException;
use TYPO3\CMS\Core\Database\Schema\Parser\Lexer;
use TYPO3\CMS\Core\Database\Schema\Parser\Parser;

/**
 * Why and where core's parser gives up on a CREATE TABLE statement.
 *
 * @internal
 */
final readonly class StatementFault
{
    /** @param int $offset the byte of the statement at which the parser stood */
    private function __construct(public string $message, public int $offset) {}

    /** @param string $statement with its closing semicolon, without which core's parser reads past the end */
    public static function in(string $statement): ?self
    {
        $lexer = new Lexer();
        try {
            (new Parser($lexer))->parse($statement);
        } catch (StatementException $error) {
            return new self($error->getMessage(), $lexer->lookahead->position ?? strlen($statement));
        }

        return null;
    }
}
