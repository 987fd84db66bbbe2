<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Bridge\Access\Rights;
use DevMcp\Runtime\Native\Core;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Backend\Utility\BackendUtility;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Holds one value against the `config` of a column or FlexForm field.
 *
 * @internal
 */
#[Exclude]
final readonly class FieldRules
{
    public const RELATIONS = ['select', 'group', 'inline', 'file', 'category'];

    private mixed $type;

    /** @param array<mixed> $config */
    public function __construct(private array $config, private KnownRecords $records)
    {
        $this->type = $config['type'] ?? null;
    }

    public function problemWith(string $value): ?string
    {
        if (trim($value) === '') {
            return (bool) ($this->config['required'] ?? false) ? 'It is required.' : null;
        }
        $isRelation = in_array($this->type, self::RELATIONS, true);
        $parts = $isRelation ? GeneralUtility::trimExplode(',', $value, true) : [$value];
        $problem = $this->problemWithRecords($parts) ?? $this->problemWithItems($parts);
        if ($problem !== null) {
            return $problem;
        }
        if ($isRelation) {
            return count($parts) > $this->limit('maxitems') ? "It takes {$this->limit('maxitems')} at most." : null;
        }

        return match ($this->type) {
            'input', 'text' => $this->problemWithLength($value),
            'number' => $this->problemWithNumber($value),
            'check' => $this->problemWithBits($value),
            'datetime' => $value === '0' ? null : $this->problemWithRange($value),
            default => null,
        };
    }

    /** @param list<string> $parts */
    private function problemWithRecords(array $parts): ?string
    {
        $tables = $this->foreignTables();
        if ($tables === []) {
            return null;
        }
        $unknown = [];
        foreach (array_diff($parts, $this->itemValues(), ['0']) as $part) {
            if (!$this->isRecord($part, $tables)) {
                $unknown[] = $part;
            }
        }
        if ($unknown === []) {
            return null;
        }
        $listed = Core::shorten(implode(', ', $unknown), 200);

        return "There is no record $listed in " . implode(' or ', $tables) . '.';
    }

    /** @param list<string> $parts */
    private function problemWithItems(array $parts): ?string
    {
        $hasOnlyStaticItems = in_array($this->type, ['select', 'radio'], true)
            && $this->foreignTables() === []
            && !$this->computesItems()
            && !array_key_exists('fileFolderConfig', $this->config);
        if (!$hasOnlyStaticItems || array_diff($parts, $this->itemValues()) === []) {
            return null;
        }

        return 'It takes one of: ' . Core::shorten(implode(', ', array_diff($this->itemValues(), ['--div--'])), 600);
    }

    private function problemWithLength(string $value): ?string
    {
        $length = mb_strlen($value);
        if ($this->type === 'input' && $length > $this->limit('max')) {
            return "It would be cut after {$this->limit('max')} characters.";
        }
        $least = (int) ($this->config['min'] ?? 0);

        return $length < $least ? "It needs $least characters at least." : null;
    }

    private function problemWithNumber(string $value): ?string
    {
        if (!is_numeric($value)) {
            return 'It takes a number.';
        }
        $isWhole = (float) $value === floor((float) $value);
        if (!$isWhole && ($this->config['format'] ?? null) !== 'decimal') {
            return 'It takes a whole number.';
        }

        return $this->problemWithRange($value);
    }

    private function problemWithBits(string $value): ?string
    {
        $boxes = max(1, count($this->items()));
        $allChecked = $this->computesItems() ? PHP_INT_MAX : 2 ** $boxes - 1;
        if (ctype_digit($value) && $value <= $allChecked) {
            return null;
        }

        return "It takes a number from 0 to $allChecked, one bit for each checkbox.";
    }

    /** @param string $value a number or a date */
    private function problemWithRange(string $value): ?string
    {
        $number = is_numeric($value) ? (float) $value : strtotime($value);
        if ($number === false) {
            return null;
        }
        $range = $this->config['range'] ?? [];
        $isOutside = $number < ($range['lower'] ?? $number) || $number > ($range['upper'] ?? $number);

        return $isOutside ? 'It is outside the range ' . Core::encode($range) . '.' : null;
    }

    /** @param non-empty-list<string> $tables */
    private function isRecord(string $part, array $tables): bool
    {
        if (preg_match('/^(?:(\w+)_)?(\d{1,10}|NEW[a-zA-Z0-9]*)$/D', $part, $match) !== 1) {
            return false;
        }
        $table = $match[1] ?: $tables[0];
        $id = $match[2];
        $isAllowed = in_array($table, $tables, true) || in_array('*', $tables, true);
        if (!$isAllowed || !isset($GLOBALS['TCA'][$table])) {
            return false;
        }
        if (!is_numeric($id)) {
            return $this->records->tableOfNew($id) === $table;
        }
        // An editor may choose categories and groups from outside the mounts, but learns nothing of pages there.
        $isOpenChoice = in_array($this->type, ['select', 'category'], true)
            && !in_array($table, ['pages', 'tt_content'], true);
        $row = $isOpenChoice ? BackendUtility::getRecord($table, (int) $id) : Rights::record($table, (int) $id);

        return $row !== null;
    }

    /** @return list<string> */
    private function foreignTables(): array
    {
        $tables = $this->config['foreign_table'] ?? null;
        if ($this->type === 'group') {
            $tables ??= $this->config['allowed'] ?? null;
        }

        return GeneralUtility::trimExplode(',', $tables ?? '', true);
    }

    private function computesItems(): bool
    {
        return isset($this->config['itemsProcFunc']) || isset($this->config['itemsProcessors']);
    }

    /** @return array<mixed> */
    private function items(): array
    {
        return is_array($this->config['items'] ?? null) ? $this->config['items'] : [];
    }

    /** @return list<string> */
    private function itemValues(): array
    {
        return array_map(strval(...), array_column($this->items(), 'value'));
    }

    /** An upper limit of 0 means that there is none. */
    private function limit(string $option): int
    {
        return (int) ($this->config[$option] ?? 0) ?: PHP_INT_MAX;
    }
}
