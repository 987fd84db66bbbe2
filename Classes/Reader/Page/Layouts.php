<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Context\Caller;
use DevMcp\Context\Memo;
use DevMcp\Reader\Tca\Labels;
use DevMcp\Reader\TypoScript\PageTsConfig;
use TYPO3\CMS\Backend\View\BackendLayoutView;
use TYPO3\CMS\Core\Page\PageLayoutResolver;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * The backend layout of a page, as the page module finds it.
 *
 * @internal
 */
final readonly class Layouts
{
    public function __construct(private PageLayoutResolver $resolver, private Labels $labels, private PageTsConfig $tsConfig, private Memo $memo) {}

    /** @param list<array<string, mixed>> $rootline from the page upwards */
    public function identifier(array $rootline): string
    {
        return $this->resolver->getLayoutIdentifierForPage($rootline[0], $rootline);
    }

    /** @return array{exists: bool, columns: array<int, ?string>} core silently takes the default for one that does not exist */
    public function of(int $uid, string $identifier): array
    {
        $read = fn(): array => $this->read($uid, $identifier);

        // Only core's own provider for TSconfig is known to rest on nothing else.
        return match (true) {
            in_array($identifier, ['default', 'none'], true) => $this->memo->get([self::class, $identifier], $read),
            str_starts_with($identifier, 'pagets__') => $this->memo->get([self::class, $identifier, Caller::current()->user, $GLOBALS['BE_USER']->userGroups, $this->tsConfig->of($uid)->key], $read),
            default => $read(),
        };
    }

    /** @return array{exists: bool, columns: array<int, ?string>} */
    private function read(int $uid, string $identifier): array
    {
        $layout = GeneralUtility::makeInstance(BackendLayoutView::class)->getBackendLayoutForPage($uid);

        return [
            'exists' => in_array($identifier, ['default', 'none'], true) || $layout->getIdentifier() !== 'default',
            'columns' => array_map($this->labels->text(...), $layout->getUsedColumns()),
        ];
    }

    /**
     * Content that belongs to another record, such as a container, has no column of the page.
     *
     * @return list<string>
     */
    public static function parentFields(): array
    {
        $fields = ['tx_container_parent', 'tx_gridelements_container'];
        foreach ($GLOBALS['TCA'] as $table) {
            foreach (array_column($table['columns'] ?? [], 'config') as $config) {
                if (($config['foreign_table'] ?? '') === 'tt_content' && isset($config['foreign_field'])) {
                    $fields[] = $config['foreign_field'];
                }
            }
        }

        return array_values(array_intersect(array_unique($fields), array_keys($GLOBALS['TCA']['tt_content']['columns'])));
    }
}
