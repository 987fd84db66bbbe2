<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Reader\Site\Sites;
use TYPO3\CMS\Core\Site\Entity\Site;

/**
 * The TypoScript setup of the sites' roots, and of the first 30 pages with a record.
 *
 * @internal
 */
final class Setups
{
    private const MOST_RECORDS = 30;

    /** @var array<int, array{FrontendPage, Compiled}>|null */
    private ?array $all = null;

    public function __construct(
        private readonly Sites $sites,
        private readonly FrontendPages $pages,
        private readonly FrontendTypoScript $typoScript,
        private readonly Connections $connections,
    ) {}

    /** @return array<int, Setup> by the uid of the page */
    public function byPage(): array
    {
        return array_map(static fn(array $pair): Setup => new Setup(...$pair), $this->all());
    }

    /**
     * @deprecated use byPage()
     * @return array<int, array{FrontendPage, Compiled}> by page
     */
    public function all(): array
    {
        if ($this->all === null) {
            $withRecord = $this->connections->forTable('sys_template')->fetchFirstColumn('SELECT DISTINCT pid FROM sys_template WHERE deleted = 0 AND hidden = 0 ORDER BY pid LIMIT ' . self::MOST_RECORDS);
            $all = [];
            foreach ([...array_map(static fn(Site $site): int => $site->getRootPageId(), array_values($this->sites->all())), ...$withRecord] as $uid) {
                try {
                    $all[$uid] ??= $this->pages->visit($uid, null, fn(FrontendPage $page): array => [$page, $this->typoScript->section($page, 'setup')]);
                } catch (Miss) {
                    // The check of pages reports a root that does not exist.
                }
            }
            $this->all = $all;
        }

        return $this->all;
    }
}
