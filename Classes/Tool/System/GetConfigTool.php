<?php

declare(strict_types=1);

namespace DevMcp\Tool\System;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Answer\Tree;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Extension\ConfiguredValue;
use DevMcp\Reader\Extension\SystemConfiguration;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class GetConfigTool extends BuiltInTool
{
    public function __construct(private SystemConfiguration $configuration, private SiteCache $siteCache) {}

    public static function definition(): Definition
    {
        return new Definition(
            'get_config',
            'Effective TYPO3_CONF_VARS, secrets masked. Default: top-level keys and feature toggles.',
            [
                'path' => Argument::text('E.g. SYS/caching'),
                'extension' => Argument::text('A key, for its configuration'),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'path' => Field::text('The path as TYPO3 spells it.'),
                'value' => Field::any('The value at the path.'),
                'folded' => Field::table(
                    'Children that are too large to show: their path and their number of keys.',
                    ['path', 'keys'],
                ),
                'features' => Field::object('Without arguments: the feature toggles.'),
                'note' => Field::text("Set when an extension's values are its defaults, because none are stored."),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $found = $this->configuration->read($arguments->text('path') ?? '', $arguments->text('extension'));
        $answer = [
            'path' => $found->isRoot() ? null : implode('/', $found->keys),
            'value' => $found->value,
            'features' => $found->isRoot() ? (object) $found->value['SYS']['features'] : null,
            'note' => $found->note,
            'staleCache' => $this->siteCache->warning(SiteCache::LOCAL_CONFIGURATION),
        ];
        $budget = Paging::budget($arguments) - Paging::size(['value' => null] + $answer) - 300;
        if (Paging::size($found->value) <= $budget) {
            return $answer;
        }
        if (!is_array($found->value)) {
            return Paging::fitText($answer, 'value', $arguments);
        }
        // At the root, the keys are what is wanted, and a short answer is enough.
        [$shown, $folded] = Tree::fold($found->value, $found->isRoot() ? intdiv($budget, 4) : $budget);
        $answer['value'] = (object) $shown;
        $answer['folded'] = $folded === [] ? null : self::foldedTable($found, $folded);

        return Paging::fit($answer, ['value', 'folded'], $arguments);
    }

    /** @param array<mixed> $children */
    private static function foldedTable(ConfiguredValue $parent, array $children): Table
    {
        $rows = [];
        foreach ($children as $key => $child) {
            $rows[] = [
                'path' => implode('/', [...$parent->keys, $key]),
                'keys' => is_array($child) ? count($child) : null,
            ];
        }

        return Table::of($rows);
    }
}
