<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;

/**
 * Who added and who changed each table, field, record type and select item.
 *
 * @internal
 */
final class TcaHistory
{
    public const ENRICHMENT = 'core, from ctrl';
    public const MIGRATION = 'core, TCA migration';
    public const PREPARATION = 'core, TCA preparation';

    /** @var list<string> what core has said of its migrations */
    public array $migrations = [];

    /** @var array<string, array<string, array<int|string, list<string>>>> steps by table, part and name */
    private array $steps = [];

    public function __construct(private readonly Extensions $extensions, private readonly Installation $installation) {}

    /**
     * Cheap, since PHP sees at once that an array that nobody wrote to is the same.
     *
     * @param string $step a file, or one of the constants
     * @param array<mixed> $before
     * @param array<mixed> $after
     * @return array<mixed> $after
     */
    public function record(string $step, array $before, array $after): array
    {
        foreach ($this->changed($before, $after) as $table => $definition) {
            $this->steps[$table]['table'][''][] = $step;
            foreach (['columns', 'types', 'palettes'] as $part) {
                $old = $before[$table][$part] ?? [];
                foreach ($this->changed($old, $definition[$part] ?? []) as $name => $new) {
                    // What was removed and is defined anew starts a new history.
                    $this->steps[$table][$part][$name] = isset($old[$name]) ? [...$this->steps[$table][$part][$name] ?? [], $step] : [$step];
                    foreach (array_diff(self::itemValues($new), self::itemValues($old[$name] ?? [])) as $value) {
                        $this->steps[$table]["items of $name"][$value] = [$step];
                    }
                }
            }
        }
        return $after;
    }

    /**
     * @param string $part "table", "columns", "types" or "items of FIELD"
     */
    public function owner(string $table, string $part = 'table', int|string $name = ''): ?string
    {
        $first = $this->steps[$table][$part][$name][0] ?? null;
        return $first === null ? null : $this->extensionOf($first);
    }

    /**
     * @return list<array{change: string, extension: ?string, at: string}> oldest first
     */
    public function of(string $table, string $part = 'table', int|string $name = ''): array
    {
        $rows = [];
        foreach ($this->steps[$table][$part][$name] ?? [] as $index => $step) {
            $rows[] = [
                'change' => $index === 0 ? 'added' : 'changed',
                'extension' => $this->extensionOf($step),
                'at' => str_starts_with($step, '/') ? $this->installation->relative($step) . $this->line($step, $part, (string) $name) : $step,
            ];
        }
        return $rows;
    }

    /** @return list<string> the files that added or changed it, newest first */
    public function files(string $table, string $part = 'table', int|string $name = ''): array
    {
        return array_values(preg_grep('#^/#', array_reverse($this->steps[$table][$part][$name] ?? [])) ?: []);
    }

    private function extensionOf(string $step): ?string
    {
        return str_starts_with($step, '/') ? $this->extensions->ownerOf($step) : 'core';
    }

    /**
     * A comparison gives only the file. The line is added where the file spells the name as a key just once.
     */
    private function line(string $file, string $part, string $name): string
    {
        $key = '[\'"]' . preg_quote($name, '/') . '[\'"]';
        $pattern = $part === 'columns' || $part === 'types' ? "/\\[['\"]{$part}['\"]\\]\\[$key\\]|$key\\s*=>\\s*(\\[|array)/" : "/['\"]value['\"]\\s*=>\\s*$key/";
        $lines = $part === 'table' ? [] : array_keys(preg_grep($pattern, @file($file) ?: []) ?: []);
        return count($lines) === 1 ? ':' . ($lines[0] + 1) : '';
    }

    /**
     * @return array<array<mixed>>
     */
    private function changed(mixed $before, mixed $after): array
    {
        $changed = [];
        foreach (is_array($after) ? $after : [] as $key => $value) {
            if (is_array($value) && $value !== ($before[$key] ?? null)) {
                $changed[$key] = $value;
            }
        }
        return $changed;
    }

    /**
     * @return list<string>
     */
    private static function itemValues(mixed $column): array
    {
        $items = array_filter((array) ($column['config']['items'] ?? []), is_array(...));
        return array_values(array_map(strval(...), array_filter(array_map(static fn(array $item): mixed => $item['value'] ?? $item[1] ?? null, $items), is_scalar(...))));
    }
}
