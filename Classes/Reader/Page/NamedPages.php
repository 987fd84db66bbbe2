<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Source;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Finds the uids of pages in the values of TypoScript, YAML and Fluid.
 *
 * @internal
 */
final class NamedPages
{
    private const KEY_OF_A_LIST = '/(Pid|PageId|PageUid|\bpidInList|\bspecial\.value|\btypolink\.parameter)$/D';
    private const KEY_OF_A_LINK = '/(^|\.)(pageUid|parameter)$/D';

    /** The `special.value` of these menus holds no pages. */
    private const OTHER_MENUS = ['categories', 'language', 'userfunction'];

    /** @return iterable<int, int> each uid, with its line as the key */
    public static function in(Source $source): iterable
    {
        $texts = $source->nodes(Text::class);
        $values = array_column($texts, 'value', 'key');
        foreach ($texts as $text) {
            if ($text->isKey || self::belongsToOtherMenu($text, $values)) {
                continue;
            }
            foreach (self::inLinks($text) + self::byKey($text, $source->language) as $offset => $numbers) {
                foreach (GeneralUtility::intExplode(',', $numbers) as $uid) {
                    // A larger number is some other id, such as that of a page on Facebook.
                    if ($uid > 0 && $uid <= Sites::HIGHEST_UID) {
                        yield $text->lineAt($offset) => $uid;
                    }
                }
            }
        }
    }

    /** @return array<int, string> by offset */
    private static function inLinks(Text $text): array
    {
        // Where something computed is appended, the number may go on.
        $end = $text->isContinued ? '(?!$)' : '';
        preg_match_all("#t3://page\\?uid=(\\d++)(?!\\{)$end#D", $text->value, $links, PREG_OFFSET_CAPTURE);

        return array_column($links[1], 0, 1);
    }

    /** @return array<int, string> by offset */
    private static function byKey(Text $text, ?Language $language): array
    {
        if ($text->key === null || $text->isContinued) {
            return [];
        }
        $isListOfNumbers = preg_match('/^\s*\d[\d, ]*\s*$/D', $text->value) === 1;
        if ($isListOfNumbers && preg_match(self::KEY_OF_A_LIST, $text->key) === 1) {
            return [$text->value];
        }
        // In TypoScript, only the `parameter` of a typolink is known to be a link.
        $isLink = $language !== Language::TypoScript && preg_match(self::KEY_OF_A_LINK, $text->key) === 1;

        return $isLink && preg_match('/^\d+(?=\s|$)/', $text->value, $uid) === 1 ? [$uid[0]] : [];
    }

    /** @param array<string> $values all of the source, by key */
    private static function belongsToOtherMenu(Text $text, array $values): bool
    {
        if ($text->key === null || !str_ends_with($text->key, 'special.value')) {
            return false;
        }
        $special = $values[substr($text->key, 0, -strlen('.value'))] ?? '';

        return in_array(trim($special), self::OTHER_MENUS, true);
    }
}
