<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Includes;

use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\FileInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\TreeFromLineStreamBuilder;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineStream;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LossyTokenizer;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;

/**
 * Follows the imports of a single file, whether a page includes it or not.
 *
 * @internal
 */
final readonly class FileIncludes
{
    public function __construct(private TreeFromLineStreamBuilder $builder) {}

    /**
     * @param string $path as TypoScript names a file
     * @param 'setup'|'tsconfig' $type
     */
    public function of(string $path, string $type): IncludeTree
    {
        $read = function (TokenizerInterface $tokenizer) use ($path, $type): IncludeInterface {
            $file = IncludeTree::absolute($path);
            $text = is_file($file) ? (string) file_get_contents($file) : '';

            return $this->build($path, $tokenizer->tokenize($text), $type, $tokenizer);
        };

        return new IncludeTree([$type, $path], $read);
    }

    /**
     * @param string $path of the file that holds the statement, as TypoScript names it; empty for a record
     * @param bool $isTsConfig TSconfig may import files of either suffix
     * @return list<string> the absolute paths of the files that one import statement finds
     */
    public function importedBy(string $statement, string $path, bool $isTsConfig): array
    {
        $lines = (new LossyTokenizer())->tokenize($statement);
        $include = $this->build($path, $lines, $isTsConfig ? 'tsconfig' : 'setup', new HashingTokenizer());

        return self::filesBelow($include);
    }

    private function build(string $path, LineStream $lines, string $type, TokenizerInterface $tokenizer): FileInclude
    {
        $include = new FileInclude();
        $include->setPath($path);
        $include->setLineStream($lines);
        // The builder has state, and may be in the middle of another tree.
        (clone $this->builder)->buildTree($include, $type, $tokenizer, false);

        return $include;
    }

    /** @return list<string> */
    private static function filesBelow(IncludeInterface $include): array
    {
        $files = [];
        foreach ($include->getNextChild() as $child) {
            if (IncludeTree::isWholeText($child)) {
                $files[] = IncludeTree::absolute($child->getPath());
            }
            array_push($files, ...self::filesBelow($child));
        }

        return $files;
    }
}
