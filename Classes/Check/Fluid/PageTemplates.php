<?php

declare(strict_types=1);

namespace DevMcp\Check\Fluid;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Page\Layouts;
use DevMcp\Reader\Page\PageTree;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Reader\TypoScript\Setups;
use TYPO3\CMS\Core\Domain\Repository\PageRepository;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * PAGEVIEW takes the name of its template from the backend layout of each page.
 *
 * @internal
 */
final readonly class PageTemplates implements Check
{
    public function __construct(private Setups $setups, private PageTree $tree, private Layouts $layouts, private Sites $sites) {}

    public function name(): string
    {
        return 'fluid';
    }

    public function run(Scope $scope): iterable
    {
        $setups = $this->setups->all();
        foreach ($setups as $root => [, $setup]) {
            foreach ($setup->root->at('page')?->children() ?? [] as $number => $node) {
                $paths = $setup->typeOf($node) === 'PAGEVIEW' ? $setup->find("page.$number")[0]->at('paths')?->children() ?? [] : [];
                $folders = array_map(static fn(Node $path): string => GeneralUtility::getFileAbsFileName(rtrim((string) $path->value, '/') . '/Pages/'), $paths);
                foreach ($paths === [] ? [] : $this->layoutsInUse($root, array_keys($setups)) as $layout => $uid) {
                    $name = ucfirst(explode('__', (string) $layout, 2)[1] ?? (string) $layout);
                    $has = static fn(string $folder): bool => array_filter(["$name.html", "$name.fluid.html", lcfirst($name) . '.html'], static fn(string $file): bool => is_file($folder . $file)) !== [];
                    if (array_filter($folders, $has) === []) {
                        $message = "The page $uid has the layout $layout, but no path of page.$number has Pages/$name.html.";
                        yield Finding::error('fluid-template', (end($paths) ?: $node)->lastWrite()?->at, $message, 'Create it, or choose another backend layout.');
                    }
                }
            }
        }
    }

    /**
     * @param list<int> $roots all pages that start a TypoScript of their own
     * @return array<int> a page for each
     */
    private function layoutsInUse(int $root, array $roots): array
    {
        $pages = [];
        foreach ([$root => $this->sites->rootline($root)] + $this->tree->rootlines() as $uid => $rootline) {
            if ($rootline[0]['doktype'] === PageRepository::DOKTYPE_DEFAULT && current(array_intersect(array_column($rootline, 'uid'), $roots)) === $root) {
                $pages[$this->layouts->identifier($rootline)] ??= $uid;
            }
        }

        return $pages;
    }
}
