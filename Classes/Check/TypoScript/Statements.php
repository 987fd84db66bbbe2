<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Source\File;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LosslessTokenizer;

/**
 * The syntax of each TypoScript and TSconfig file and record, whether a page includes it or not.
 *
 * @internal
 */
final readonly class Statements implements Check
{
    public function __construct(private ImportTargets $imports, private Records $records) {}

    public function name(): string
    {
        return 'typoscript';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($scope->files('typoscript') as $file) {
            yield from $this->check($file);
        }
        foreach ($this->records->in($scope) as $record) {
            yield from $this->check($record);
        }
    }

    /** @return iterable<Finding> */
    private function check(File $file): iterable
    {
        $texts = preg_split('/\r\n|\n/', $file->text()) ?: [];
        if (str_starts_with($texts[0], "\u{FEFF}") && trim($texts[0], "\u{FEFF} ") !== '' && strpbrk($texts[0][3], '#/') === false) {
            yield Finding::error('typoscript-bom', $file->at(1), 'The file starts with a BOM, which TYPO3 takes for a part of the first statement.', 'Save it as UTF-8 without a BOM.');
        }
        [$blocks, $skipped] = [new Blocks($file), preg_grep('/\w/', $texts) ?: []];
        foreach ((new LosslessTokenizer())->tokenize(ltrim($file->text(), "\u{FEFF}"))->getNextLine() as $line) {
            $number = (int) $line->getTokenStream()->reset()->peekNext()?->getLine() + 1;
            foreach ($line->getTokenStream()->getAll() as $token) {
                unset($skipped[$token->getLine()]);
            }
            $text = trim($texts[$number - 1] ?? '', "\u{FEFF} \t\r");
            $at = $file->at($number);
            yield from $blocks->take($line, $number, strspn($texts[$number - 1] ?? '', " \t"), $text);
            $shown = '"' . Core::shorten((string) preg_replace('/\s.*/s', ' …', $text), 100) . '"';
            yield from match (true) {
                str_starts_with($text, '<INCLUDE_TYPOSCRIPT') => [Finding::error('typoscript-include', $at, '<INCLUDE_TYPOSCRIPT:> is deprecated in TYPO3 13 and ignored in 14.', 'Use @import.')
                    ->asWarningIf(!$line instanceof Line\InvalidLine && !$line instanceof Line\IdentifierCopyLine && class_exists(Line\ImportOldLine::class))],
                $line instanceof Line\ImportLine => $this->imports->check($file, $line, $at),
                $line instanceof Line\InvalidLine => [Finding::error('typoscript-syntax', $at, "$shown is no statement, so TYPO3 skips it.", 'Add the missing =, bracket or quote.')],
                str_starts_with($text, '/*') && !str_contains(implode("\n", array_slice($texts, $number - 1)), '*/')
                    => [Finding::error('typoscript-syntax', $at, 'This comment is never closed, so TYPO3 skips the rest of the file.', 'Add */.')],
                // It takes a value that starts with a tag for a copy.
                $line instanceof Line\IdentifierCopyLine && preg_match('~^[^<]+<(/|\w+(/?>|\s+[\w-]+=))~', $text) === 1
                    => [Finding::error('typoscript-syntax', $at, "$shown has no operator after its path.", 'Add the missing =.')],
                $line instanceof Line\IdentifierAssignmentLine && preg_match('/^[^=]+\($/', $text) === 1 && preg_grep('/^\s*\)/', array_slice($texts, $number)) === []
                    => [Finding::error('typoscript-syntax', $at, 'This value is never closed, so it swallows the rest of the file.', 'Add ) on a line of its own.')],
                $line instanceof Line\IdentifierBlockOpenLine && preg_match('/^[^{]+\{\s*[\w.]+\s*[=<]/', $text) === 1
                    => [Finding::error('typoscript-syntax', $at, 'TYPO3 ignores what follows { on the same line.', 'Move it to the next line.')],
                $line instanceof Line\IdentifierAssignmentLine && preg_match('/^[\w.-]+\s*=\s*([A-Z_]{3,})\s*\{$/', $text, $type) === 1
                    => [Finding::error('typoscript-syntax', $at, "The { is a part of the value \"$type[1] {\", and opens no block.", 'Open the block on a line of its own.')],
                default => [],
            };
        }
        yield from $blocks->end('the end');
        // The tokenizer does not even report a line whose path is followed by no operator.
        foreach (array_keys($skipped) as $index) {
            $path = Core::shorten(explode(' ', trim($texts[$index]))[0], 100);
            yield Finding::error('typoscript-syntax', $file->at($index + 1), "\"$path\" has no operator after it, so TYPO3 skips the line.", 'Add the missing =.');
        }
    }
}
