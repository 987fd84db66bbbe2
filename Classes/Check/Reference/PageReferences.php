<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Site\Sites;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Page ids in configuration, templates and shortcuts.
 *
 * @internal
 */
final readonly class PageReferences implements Check
{
    private const PATTERNS = [
        '#t3://page\?uid=(\d+)#',
        '/\b(?:pageUid|parameter)\s*(?:=\s*"|:\s*\'?)(\d+)(?=["\',)\s])/',
        '/(?:Pid|PageId|PageUid|\bpidInList|\bspecial\.value|\btypolink\.parameter)[\'"]?[ \t]*[=:][ \t]*[\'"]?(\d[\d, ]*)[\'"]?[ \t\r]*$/m',
    ];

    public function __construct(private Sites $sites, private Connections $connections) {}

    public function name(): string
    {
        return 'pages';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($scope->files('typoscript', 'yaml', 'html') as $file) {
            foreach (self::PATTERNS as $pattern) {
                foreach ($file->matches($pattern) as $at => [, $list]) {
                    foreach (array_filter(GeneralUtility::intExplode(',', $list), fn(int $uid): bool => $uid > 0 && $this->sites->page($uid) === null) as $uid) {
                        // An extension may name the pages of another installation.
                        yield Finding::error('page-missing', $at, "There is no page $uid.", 'Name a page that exists. page_describe lists them.')->asWarningIf(!str_contains($file->path, '/sites/'));
                    }
                }
            }
        }
        $dead = 'SELECT uid, shortcut FROM pages WHERE deleted = 0 AND doktype = 4 AND shortcut_mode = 0 AND shortcut NOT IN (SELECT uid FROM pages WHERE deleted = 0) AND l10n_parent = 0';
        foreach ($this->connections->forTable('pages')->fetchAllKeyValue($dead) as $uid => $target) {
            yield Finding::warning('page-missing', "pages:$uid", "This shortcut leads to the page $target, which does not exist.", 'Choose another target.');
        }
    }
}
