<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Includes;

use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Context\LocationKind;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeConditionInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\SegmentInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\SiteInclude;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\ImportLine;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineInterface;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * The texts that make up the TypoScript or TSconfig of one page. They are not read until they have to be compiled.
 *
 * @internal
 */
#[Exclude]
final class IncludeTree
{
    private readonly KnownLines $knownLines;
    private readonly NumberingTokenizer $tokenizer;
    private ?IncludeInterface $root = null;

    /**
     * @param array<mixed> $key all that the texts depend on besides files
     * @param \Closure(TokenizerInterface): IncludeInterface $read
     * @param (\Closure(IncludeInterface): ?Location)|null $locateInclude for an include that has no path
     * @param (\Closure(string): Location)|null $locateSetting where the site setting of this name comes from
     */
    public function __construct(
        public readonly array $key,
        private readonly \Closure $read,
        private readonly ?\Closure $locateInclude = null,
        private readonly ?\Closure $locateSetting = null,
    ) {
        $this->knownLines = new KnownLines();
        $this->tokenizer = new NumberingTokenizer($this->knownLines);
    }

    /** @param string $path as TypoScript names a file */
    public static function locateFile(string $path): Location
    {
        $file = self::absolute($path);

        return $file === '' ? Location::described($path) : Installation::current()->locate($file);
    }

    /** Empty for a path that names no file that TYPO3 may read. */
    public static function absolute(string $path): string
    {
        if (str_starts_with($path, 'site:')) {
            return '';
        }

        return str_starts_with($path, '/') ? $path : GeneralUtility::getFileAbsFileName($path);
    }

    public function root(): IncludeInterface
    {
        if ($this->root === null) {
            $this->root = ($this->read)($this->tokenizer);
            $this->knownLines->keep();
        }

        return $this->root;
    }

    /** @return list<string> every condition as it is written, those inside other conditions too */
    public function conditions(): array
    {
        $expressions = [];
        foreach (self::includesFrom($this->root()) as $include) {
            if ($include instanceof IncludeConditionInterface) {
                $expressions[] = $include->getConditionToken()->getValue();
            }
        }

        return array_values(array_unique($expressions));
    }

    /** @return list<string> the files that were read and the targets of all imports, as TypoScript names them */
    public function paths(): array
    {
        $paths = [];
        foreach (self::includesFrom($this->root()) as $include) {
            if (!self::isWholeText($include)) {
                continue;
            }
            $paths[] = $include->getPath();
            foreach ($include->getLineStream()?->getNextLine() ?? [] as $line) {
                if ($line instanceof ImportLine) {
                    $paths[] = $line->getValueToken()->getValue();
                }
            }
        }

        return array_values(array_unique(array_filter($paths)));
    }

    /** Whether it is a file or a record's field, and not a piece of one. */
    public static function isWholeText(IncludeInterface $include): bool
    {
        return !$include instanceof SegmentInclude && !$include instanceof IncludeConditionInterface;
    }

    /** The file or record of a whole text. */
    public function locate(IncludeInterface $include): Location
    {
        if ($include->getPath() !== '') {
            return self::locateFile($include->getPath());
        }

        return $this->locateInclude?->__invoke($include) ?? Location::described('PHP: ' . $include->getName());
    }

    /**
     * @param Location $text the file or record that the include is a part of
     * @param string $path what the statement sets
     */
    public function locateLine(IncludeInterface $include, Location $text, LineInterface $line, string $path): Location
    {
        if ($include instanceof SiteInclude && $this->locateSetting !== null) {
            return ($this->locateSetting)($path);
        }

        return $text->kind === LocationKind::Description ? $text : $text->atLine($this->tokenizer->numberOf($line));
    }

    /** @return iterable<IncludeInterface> itself and all below it */
    private static function includesFrom(IncludeInterface $include): iterable
    {
        yield $include;
        foreach ($include->getNextChild() as $child) {
            yield from self::includesFrom($child);
        }
    }
}
