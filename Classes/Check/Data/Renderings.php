<?php

declare(strict_types=1);

namespace DevMcp\Check\Data;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Page\PageTree;
use DevMcp\Reader\Site\SetContents;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Reader\TypoScript\Setups;

/**
 * Content types that a site cannot render.
 *
 * @internal
 */
final readonly class Renderings implements Check
{
    public function __construct(
        private Setups $setups,
        private PageTree $tree,
        private Connections $connections,
        private TcaHistory $history,
        private SetContents $sets,
        private Sites $sites,
    ) {}

    public function name(): string
    {
        return 'content';
    }

    public function run(Scope $scope): iterable
    {
        $origins = [];
        foreach (array_diff(array_column($GLOBALS['TCA']['tt_content']['columns']['CType']['config']['items'], 'value'), ['--div--', 'list']) as $type) {
            $file = $this->history->files('tt_content', 'items of CType', $type)[0] ?? null;
            $origins += $file !== null && $scope->covers($file) ? [$type => $file] : [];
        }
        if ($origins === [] && !$scope->isWholeProject() && array_filter(array_map($this->sites->file(...), $this->sites->all()), $scope->covers(...)) === []) {
            return;
        }
        [$setups, $rootlines, $unrendered, $verdicts] = [$this->setups->all(), $this->tree->rootlines(), [], []];
        $isRendered = static fn(Compiled $setup, string $type): bool => $setup->root->at(Node::join('tt_content', $type))?->value !== null;
        $type = $this->connections->forTable('tt_content')->quoteIdentifier('CType');
        $used = $this->connections->forTable('tt_content')->iterateNumeric("SELECT pid, $type, MIN(uid) FROM tt_content WHERE deleted = 0 AND t3ver_wsid = 0 GROUP BY pid, $type ORDER BY 3");
        foreach ($used as [$pid, $type, $uid]) {
            $root = array_key_first(array_intersect_key(array_column($rootlines[$pid] ?? [], null, 'uid'), $setups));
            if ($root !== null && !($verdicts[$root][$type] ??= $isRendered($setups[$root][1], $type))) {
                $unrendered[$type][$root] ??= $uid;
            }
        }
        foreach ($unrendered as $type => $examples) {
            foreach ($examples as $root => $uid) {
                $site = $setups[$root][0]->site;
                $message = "The site {$site->getIdentifier()} has no TypoScript for tt_content.$type, so content such as uid $uid shows an error box.";
                yield Finding::error('content-rendering', $this->sites->file($site), $message, $this->fix((string) $type));
            }
        }
        foreach ($setups === [] ? [] : array_diff_key($origins, $unrendered) as $type => $file) {
            $type = (string) $type;
            if (array_filter(array_column($setups, 1), static fn(Compiled $setup): bool => $isRendered($setup, $type)) === []) {
                yield Finding::warning('content-rendering', $scope->file($file)->placeOf($type), "No site has TypoScript for tt_content.$type.", $this->fix($type));
            }
        }
    }

    private function fix(string $type): string
    {
        $sets = $this->sets->defining(Node::join('tt_content', $type));

        return match (true) {
            $sets !== [] => 'Add the set ' . implode(' or ', $sets) . " to the site's dependencies.",
            !isset($GLOBALS['TCA']['tt_content']['types'][$type]) => 'No extension registers this type. Install it, or change the records.',
            default => "Define tt_content.$type, or for a plugin call configurePlugin() with this name.",
        };
    }
}
