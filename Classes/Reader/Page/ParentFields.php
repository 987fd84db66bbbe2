<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Context\Memo;

/**
 * The fields by which content belongs to another record, such as a container. Such content needs no column of the page.
 *
 * @internal
 */
final readonly class ParentFields
{
    /** These extensions do not declare the relation in the TCA. */
    private const OF_CONTAINERS = ['tx_container_parent', 'tx_gridelements_container'];

    public function __construct(private Memo $memo) {}

    /** @return list<string> */
    public function all(): array
    {
        return $this->memo->get([self::class], self::findInTca(...));
    }

    /** @return list<string> */
    private static function findInTca(): array
    {
        $fields = self::OF_CONTAINERS;
        foreach ($GLOBALS['TCA'] as $table) {
            foreach (array_column($table['columns'] ?? [], 'config') as $config) {
                if (($config['foreign_table'] ?? '') === 'tt_content' && isset($config['foreign_field'])) {
                    $fields[] = $config['foreign_field'];
                }
            }
        }
        $existing = array_keys($GLOBALS['TCA']['tt_content']['columns']);

        return array_values(array_intersect(array_unique($fields), $existing));
    }
}
