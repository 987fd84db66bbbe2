<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Reader\Site\Sites;

/**
 * The columns that hold content on all pages, each with the layout of its page.
 *
 * @internal
 */
final class UsedColumns
{
    /** @var list<UsedColumn>|null */
    private ?array $all = null;

    /** @var array<string, Layout> */
    private array $sharedLayouts = [];

    public function __construct(
        private readonly PageTree $tree,
        private readonly Layouts $layouts,
        private readonly ParentFields $parentFields,
        private readonly Connections $connections,
        private readonly Sites $sites,
    ) {}

    /** @return list<UsedColumn> without folders, and without content that belongs to another record */
    public function all(): array
    {
        if ($this->all !== null) {
            return $this->all;
        }
        $rootlines = $this->tree->rootlines();
        $used = [];
        foreach ($this->countContent() as [$page, $colPos, $first, $count]) {
            if (isset($rootlines[$page])) {
                $layout = $this->layoutOf($rootlines[$page]);
                $used[] = new UsedColumn((int) $page, (int) $colPos, (int) $first, (int) $count, $layout);
            }
        }
        $this->all = $used;

        return $used;
    }

    /** @return list<list<mixed>> */
    private function countContent(): array
    {
        $connection = $this->connections->forTable('tt_content');
        $colPos = $connection->quoteIdentifier('colPos');
        $conditions = ['deleted = 0', 't3ver_wsid = 0', "$colPos >= 0"];
        foreach ($this->parentFields->all() as $field) {
            $conditions[] = "COALESCE({$connection->quoteIdentifier($field)}, 0) = 0";
        }
        $where = implode(' AND ', $conditions);

        return $connection->fetchAllNumeric(
            "SELECT pid, $colPos, MIN(uid), COUNT(*) FROM tt_content WHERE $where GROUP BY pid, $colPos ORDER BY pid",
        );
    }

    /** @param list<array<string, mixed>> $rootline */
    private function layoutOf(array $rootline): Layout
    {
        $identifier = $this->layouts->identifier($rootline);
        $site = $this->sites->of($rootline)?->getIdentifier();
        // Pages below the same TSconfig share their layouts.
        $key = "$identifier $site " . PageTree::nearestWithTsConfig($rootline);

        return $this->sharedLayouts[$key] ??= $this->layouts->of((int) $rootline[0]['uid'], $identifier);
    }
}
