<?php

declare(strict_types=1);

namespace DevMcp\Check\Syntax;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;

/**
 * @internal
 */
final class PhpSyntax implements Check
{
    public function name(): string
    {
        return 'php';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($scope->files('php') as $file) {
            try {
                $tokens = @\PhpToken::tokenize($file->text(), TOKEN_PARSE);
            } catch (\CompileError $error) {
                yield Finding::error('php-syntax', $file->at($error->getLine()), $error->getMessage(), 'Correct the syntax.');
                continue;
            }
            if (count($tokens) > 1 && $tokens[0]->is(T_INLINE_HTML) && trim($tokens[0]->text, "\u{FEFF} \t\r\n") === '') {
                yield Finding::error('php-output', $file->at(1), 'A BOM or white space stands before <?php, and is sent to the browser.', 'Remove it.');
            }
        }
    }
}
