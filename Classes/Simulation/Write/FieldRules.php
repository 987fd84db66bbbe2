<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Bridge\Access\Rights;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Backend\Utility\BackendUtility;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Holds one value against the `config` of a column or FlexForm field.
 *
 * @internal
 */
final class FieldRules
{
    public const RELATIONS = ['select', 'group', 'inline', 'file', 'category'];

    /**
     * @param array<string, mixed> $config
     * @param array<string, string> $new the table of each NEW id
     */
    public static function problem(array $config, string $value, array $new): ?string
    {
        $type = $config['type'] ?? '';
        $items = array_map(strval(...), array_column($config['items'] ?? [], 'value'));
        $parts = in_array($type, self::RELATIONS, true) ? GeneralUtility::trimExplode(',', $value, true) : [$value];
        $tables = GeneralUtility::trimExplode(',', $config['foreign_table'] ?? ($type === 'group' ? $config['allowed'] ?? '' : ''), true);
        $isClosed = in_array($type, ['select', 'radio'], true) && $tables === [] && array_intersect_key($config, array_flip(['itemsProcFunc', 'itemsProcessors', 'fileFolderConfig'])) === [];
        $allChecked = isset($config['itemsProcFunc']) || isset($config['itemsProcessors']) ? PHP_INT_MAX : 2 ** max(1, count($config['items'] ?? [])) - 1;
        $number = is_numeric($value) ? (float) $value : strtotime($value);
        $unknown = $tables === [] ? [] : array_filter(array_diff($parts, $items, ['0']), static fn(string $part): bool => !self::isRecord($part, $tables, $new, $type));

        return match (true) {
            trim($value) === '' => ($config['required'] ?? false) ? 'It is required.' : null,
            $unknown !== [] => 'There is no record ' . Core::shorten(implode(', ', $unknown), 200) . ' in ' . implode(' or ', $tables) . '.',
            $isClosed && array_diff($parts, $items) !== [] => 'It takes one of: ' . Core::shorten(implode(', ', array_diff($items, ['--div--'])), 600),
            in_array($type, self::RELATIONS, true) && count($parts) > (($config['maxitems'] ?? 0) ?: PHP_INT_MAX) => "It takes $config[maxitems] at most.",
            $type === 'input' && mb_strlen($value) > (($config['max'] ?? 0) ?: PHP_INT_MAX) => "It would be cut after $config[max] characters.",
            in_array($type, ['input', 'text'], true) && mb_strlen($value) < ($config['min'] ?? 0) => "It needs $config[min] characters at least.",
            $type === 'number' && !is_numeric($value) => 'It takes a number.',
            $type === 'number' && ($config['format'] ?? '') !== 'decimal' && (float) $value !== floor((float) $value) => 'It takes a whole number.',
            $type === 'check' && (!ctype_digit($value) || $value > $allChecked) => "It takes a number from 0 to $allChecked, one bit for each checkbox.",
            $type === 'datetime' && $value === '0' => null,
            in_array($type, ['number', 'datetime'], true) && $number !== false && ($number < ($config['range']['lower'] ?? $number) || $number > ($config['range']['upper'] ?? $number)) => 'It is outside the range ' . Core::encode($config['range']) . '.',
            default => null,
        };
    }

    /**
     * @param non-empty-list<string> $tables
     * @param array<string, string> $new
     */
    private static function isRecord(string $part, array $tables, array $new, string $type): bool
    {
        if (preg_match('/^(?:(\w+)_)?(\d{1,10}|NEW[a-zA-Z0-9]*)$/D', $part, $id) !== 1) {
            return false;
        }
        $table = $id[1] ?: $tables[0];
        $isAllowed = isset($GLOBALS['TCA'][$table]) && array_intersect([$table, '*'], $tables) !== [];
        // An editor may choose categories and groups from outside the mounts, but learns nothing of pages there.
        $isChoice = in_array($type, ['select', 'category'], true) && !in_array($table, ['pages', 'tt_content'], true);

        return $isAllowed && (is_numeric($id[2]) ? ($isChoice ? BackendUtility::getRecord($table, (int) $id[2]) : Rights::record($table, (int) $id[2])) !== null : ($new[$id[2]] ?? null) === $table);
    }
}
