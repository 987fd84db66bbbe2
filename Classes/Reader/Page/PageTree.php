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

    /** @var array<int, list<array<string, mixed>>>|null */
    private ?array $rootlines = null;

    public function __construct(private readonly Connections $connections) {}

    /** @return array<int, list<array<string, mixed>>> from each page upwards, without folders */
    public function rootlines(): array
    {
        return $this->rootlines ??= $this->read();
    }

    /** @return array<int, list<array<string, mixed>>> */
    private function read(): array
    {
        $connection = $this->connections->forTable('pages');
        $tsConfig = $connection->quoteIdentifier('TSconfig');
        $pages = array_column($connection->fetchAllAssociative(
            'SELECT ' . self::FIELDS . ", CASE WHEN $tsConfig <> '' THEN 1 ELSE 0 END AS configured FROM pages WHERE deleted = 0 AND t3ver_wsid = 0 AND sys_language_uid = 0",
        ), null, 'uid');
        $rootlines = [];
        foreach ($this->connections->forTable('tt_content')->fetchFirstColumn('SELECT DISTINCT pid FROM tt_content WHERE deleted = 0 ORDER BY pid') as $uid) {
            for ($page = $pages[$uid] ?? null, $line = []; $page !== null && count($line) < 99; $page = $pages[$page['pid']] ?? null) {
                $line[] = $page;
            }
            $rootlines += $line === [] || $line[0]['doktype'] === PageRepository::DOKTYPE_SYSFOLDER ? [] : [$uid => $line];
        }

        return $rootlines;
    }
}
