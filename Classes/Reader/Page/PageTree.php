<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Bridge\Database\Connections;
use TYPO3\CMS\Core\Domain\Repository\PageRepository;

/**
 * The pages that hold content, each with its rootline.
 *
 * @internal
 */
final class PageTree
{
    private const FIELDS = 'uid, pid, doktype, backend_layout, backend_layout_next_level, tsconfig_includes';

    /** A broken tree may have a cycle. */
    private const DEEPEST = 99;

    /** @var array<int, list<array<string, mixed>>>|null */
    private ?array $rootlines = null;

    public function __construct(private readonly Connections $connections) {}

    /** @return array<int, list<array<string, mixed>>> from each page upwards, without folders */
    public function rootlines(): array
    {
        return $this->rootlines ??= $this->read();
    }

    /**
     * The nearest page that has TSconfig of its own, or 0.
     *
     * @param list<array<string, mixed>> $rootline one of rootlines()
     */
    public static function nearestWithTsConfig(array $rootline): int
    {
        foreach ($rootline as $page) {
            if ($page['configured'] || $page['tsconfig_includes']) {
                return (int) $page['uid'];
            }
        }

        return 0;
    }

    /** @return array<int, list<array<string, mixed>>> */
    private function read(): array
    {
        $pages = $this->pages();
        $withContent = $this->connections->forTable('tt_content')
            ->fetchFirstColumn('SELECT DISTINCT pid FROM tt_content WHERE deleted = 0 ORDER BY pid');
        $rootlines = [];
        foreach ($withContent as $uid) {
            $page = $pages[$uid] ?? null;
            if ($page === null || $page['doktype'] === PageRepository::DOKTYPE_SYSFOLDER) {
                continue;
            }
            $rootline = [];
            while ($page !== null && count($rootline) < self::DEEPEST) {
                $rootline[] = $page;
                $page = $pages[$page['pid']] ?? null;
            }
            $rootlines[$uid] = $rootline;
        }

        return $rootlines;
    }

    /** @return array<int, array<string, mixed>> by uid */
    private function pages(): array
    {
        $connection = $this->connections->forTable('pages');
        $tsConfig = $connection->quoteIdentifier('TSconfig');
        $pages = $connection->fetchAllAssociative(
            'SELECT ' . self::FIELDS . ", CASE WHEN $tsConfig <> '' THEN 1 ELSE 0 END AS configured"
                . ' FROM pages WHERE deleted = 0 AND t3ver_wsid = 0 AND sys_language_uid = 0',
        );

        return array_column($pages, null, 'uid');
    }
}
