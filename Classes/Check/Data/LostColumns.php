<?php

declare(strict_types=1);

namespace DevMcp\Check\Data;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Page\Layouts;
use DevMcp\Reader\Page\PageTree;
use DevMcp\Reader\Site\Sites;

/**
 * Content in a column that its page's layout lacks, and layouts that do not exist.
 *
 * @internal
 */
final readonly class LostColumns implements Check
{
    public function __construct(private PageTree $tree, private Layouts $layouts, private Connections $connections, private Sites $sites) {}

    public function name(): string
    {
        return 'content';
    }

    public function run(Scope $scope): iterable
    {
        if (!$scope->isWholeProject()) {
            return;
        }
        $connection = $this->connections->forTable('tt_content');
        $column = $connection->quoteIdentifier('colPos');
        $own = implode('', array_map(static fn(string $field): string => " AND COALESCE({$connection->quoteIdentifier($field)}, 0) = 0", Layouts::parentFields()));
        $used = $connection->fetchAllNumeric("SELECT pid, $column, MIN(uid), COUNT(*) FROM tt_content WHERE deleted = 0 AND t3ver_wsid = 0 AND $column >= 0$own GROUP BY pid, $column");
        [$rootlines, $layouts] = [$this->tree->rootlines(), []];
        foreach ($used as [$pid, $colPos, $uid, $count]) {
            if (!isset($rootlines[$pid])) {
                continue;
            }
            $identifier = $this->layouts->identifier($rootlines[$pid]);
            // Pages below the same TSconfig share their layouts.
            $configured = array_filter($rootlines[$pid], static fn(array $page): bool => $page['configured'] || $page['tsconfig_includes']);
            $key = "$identifier {$this->sites->of($rootlines[$pid])?->getIdentifier()} " . (reset($configured)['uid'] ?? 0);
            if (!isset($layouts[$key]) && !($layouts[$key] = $this->layouts->of($pid, $identifier))['exists']) {
                yield Finding::warning('content-layout', "pages:$pid", "The backend layout $identifier does not exist, so the default applies.", 'Choose another in the page properties, or restore its TSconfig.');
            }
            if (!array_key_exists($colPos, $layouts[$key]['columns'])) {
                $message = "The page $pid has content in colPos $colPos ($count, such as this one), which its layout $identifier lacks.";
                yield Finding::warning('content-column', "tt_content:$uid", $message, 'Move it to colPos ' . implode(' or ', array_keys($layouts[$key]['columns'])) . ', or add the column.');
            }
        }
    }
}
