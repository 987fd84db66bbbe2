<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Bridge\Access\Rights;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Context\Memo;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\FrontendPage;
use DevMcp\Reader\TypoScript\FrontendPages;
use DevMcp\Reader\TypoScript\FrontendTypoScript;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;

/**
 * The content of a page in one language, each element with the reasons why it is not shown.
 *
 * @internal
 */
final readonly class PageContent
{
    private const MOST_ELEMENTS = 5000;

    public function __construct(private Connections $connections, private FrontendPages $pages, private FrontendTypoScript $typoScript, private Memo $memo) {}

    /**
     * @param array<int, ?string> $columns
     * @return list<array<string, mixed>>
     */
    public function of(int $uid, int $contentPid, ?SiteLanguage $language, array $columns): array
    {
        $id = $language?->getLanguageId() ?? 0;
        $rows = $this->connections->forTable('tt_content')->fetchAllAssociative(
            'SELECT * FROM tt_content WHERE pid = ? AND deleted = 0 AND t3ver_wsid = 0 AND sys_language_uid IN (-1, 0, ?) ORDER BY sorting LIMIT ' . self::MOST_ELEMENTS,
            [$contentPid, $id],
        );
        $byUid = array_column($rows, null, 'uid');
        $translated = array_column(array_filter($rows, static fn(array $row): bool => $id > 0 && $row['sys_language_uid'] === $id), 'uid', 'l18n_parent');
        $mode = $language?->getFallbackType() ?? 'fallback';
        [$rendered, $parents, $elements] = [$language === null || $rows === [] ? null : $this->renderedTypes($uid, $id), $this->memo->get([Layouts::class], Layouts::parentFields(...)), []];
        foreach ($rows as $row) {
            $isDefault = $id > 0 && $row['sys_language_uid'] === 0;
            if ($isDefault && ($mode === 'free' || isset($translated[$row['uid']]))) {
                continue;
            }
            $original = $mode === 'free' ? null : $byUid[$row['l18n_parent']] ?? null;
            $parent = max([0, ...array_values(array_intersect_key($row, array_flip($parents)))]);
            $reasons = [
                ...Visibility::ofRecord('tt_content', $row),
                ...preg_replace('/^/', 'original ', $original === null ? [] : Visibility::ofRecord('tt_content', $original)),
                $isDefault && $mode === 'strict' ? 'not translated, and the language is strict' : null,
                $id > 0 && $row['sys_language_uid'] === $id && $original === null && $mode === 'fallback' ? 'has no original, which this fallback type needs' : null,
                $parent > 0 || array_key_exists($row['colPos'], $columns) ? null : 'the layout has no such column',
                isset($byUid[$parent]) && Visibility::ofRecord('tt_content', $byUid[$parent]) !== [] ? 'its parent is not shown' : null,
                $rendered === null || in_array($row['CType'], $rendered, true) ? null : "tt_content.$row[CType] has no TypoScript",
            ];
            $elements[] = [
                'colPos' => $row['colPos'],
                'uid' => $row['uid'],
                'type' => $row['CType'] . (($row['list_type'] ?? '') === '' ? '' : "/$row[list_type]"),
                'header' => Rights::mayRead('tt_content', 'header') ? Core::shorten((string) $row['header'], 80) : null,
                'language' => $id > 0 || $row['sys_language_uid'] < 0 ? $row['sys_language_uid'] : null,
                'parent' => $parent ?: null,
                'notShown' => implode(', ', array_filter($reasons)),
            ];
        }
        usort($elements, static fn(array $a, array $b): int => $a['colPos'] <=> $b['colPos']);

        return $elements;
    }

    /** @return list<string> */
    private function renderedTypes(int $uid, int $language): array
    {
        $setup = $this->pages->visit($uid, (string) $language, fn(FrontendPage $page): Compiled => $this->typoScript->section($page, 'setup'));
        $types = static fn(): array => array_filter($setup->root->at('tt_content')?->children() ?? [], static fn(Node $node): bool => $node->value !== null);

        return $this->memo->get([__METHOD__, $setup->key], static fn(): array => array_map(strval(...), array_keys($types())));
    }
}
