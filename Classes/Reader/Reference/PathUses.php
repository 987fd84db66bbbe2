<?php

declare(strict_types=1);

namespace DevMcp\Reader\Reference;

use DevMcp\Reader\Backend\Icons;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Label\Xliff;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\TypoScript\TypoScriptParser;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Finds the paths into extensions in a source of any language. Imports of TypoScript, label files and the sources of
 * icons are left out, since each has a rule of its own.
 *
 * @internal
 */
final readonly class PathUses
{
    private const PATH = '~(?<!LLL:)\bEXT:(?<extension>\w+)/(?<path>[\w./@+\x80-\xff-]*)~';

    /** A constant, a variable, a wildcard or a marker. */
    private const PLACEHOLDER = '/\G(?:[{$*%]|###)/';

    public function __construct(private Icons $icons) {}

    /** @return iterable<PathUse> */
    public function in(Source $source): iterable
    {
        $holdsOnlyProse = Xliff::isFile($source->path) || basename($source->path) === 'ext_emconf.php';
        if ($holdsOnlyProse) {
            return;
        }
        $php = null;
        foreach ($source->nodes(Text::class) as $text) {
            if (preg_match(self::PATH, $text->value) !== 1 || $this->hasRuleOfItsOwn($text, $source)) {
                continue;
            }
            if ($source->language === Language::Php) {
                $php ??= new PhpPaths($source);
            }
            yield from self::inText($text, $source, $php);
        }
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            if ($call->name === 'f:uri.resource') {
                yield from self::inResourceCall($call, $source);
            }
        }
    }

    private function hasRuleOfItsOwn(Text $text, Source $source): bool
    {
        if (str_ends_with($source->path, '/' . Icons::FILE)) {
            return in_array($text->value, array_column($this->icons->all(), 'source'), true);
        }

        return $text->key === TypoScriptParser::IMPORT;
    }

    /** @return iterable<PathUse> */
    private static function inText(Text $text, Source $source, ?PhpPaths $php): iterable
    {
        preg_match_all(self::PATH, $text->value, $matches, PREG_SET_ORDER | PREG_OFFSET_CAPTURE);
        foreach ($matches as $match) {
            [$written, $offset] = $match[0];
            $path = $match['path'][0];
            if (Xliff::isFile($path) || Prose::surrounds($text, $offset, strlen($written))) {
                continue;
            }
            if (self::isComputedFrom($text, $offset + strlen($written))) {
                $path = (string) preg_replace('~[^/]*$~D', '', $path);
            }
            $line = $text->lineAt($offset);
            $extension = $match['extension'][0];
            $need = $php?->needOf($written, $line) ?? Need::Certain;
            if ($need === Need::None) {
                continue;
            }

            yield new PathUse($extension, $path, $source->at($line), $source->isGuardedAt($line), $text->key, $need);
        }
    }

    private static function isComputedFrom(Text $text, int $offset): bool
    {
        if ($offset === strlen($text->value)) {
            return $text->isContinued;
        }

        return preg_match(self::PLACEHOLDER, $text->value, offset: $offset) === 1;
    }

    /** @return iterable<PathUse> */
    private static function inResourceCall(ViewHelperCall $call, Source $source): iterable
    {
        $path = $call->literal('path');
        $extensionName = $call->literal('extensionName');
        if ($path === null || $extensionName === null || str_contains($path, ':')) {
            return;
        }
        $extension = GeneralUtility::camelCaseToLowerCaseUnderscored($extensionName);
        $file = substr($path, 0, strcspn($path, '?#'));

        yield new PathUse($extension, "Resources/Public/$file", $source->at($call->line), false);
    }
}
