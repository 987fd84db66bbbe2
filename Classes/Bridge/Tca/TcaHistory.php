<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

use DevMcp\Bridge\Extension\Extensions;

/**
 * Who added and who changed each part of the TCA. A step is an absolute file, or one of core's own steps.
 *
 * @internal
 */
final class TcaHistory
{
    /** @var array<string, list<string|CoreStep>> by the id of a TcaKey, oldest first */
    private array $steps = [];

    public function __construct(private readonly Extensions $extensions) {}

    /**
     * This is cheap, since PHP sees at once that an array that nobody wrote to is the same.
     *
     * @param array<mixed> $before
     * @param array<mixed> $after
     */
    public function record(string|CoreStep $step, array $before, array $after): void
    {
        foreach (self::changed($before, $after) as $table => $definition) {
            $this->steps[TcaKey::table((string) $table)->id()][] = $step;
            foreach (TcaPart::NAMED as $part) {
                $old = $before[$table][$part->value] ?? [];
                foreach (self::changed($old, $definition[$part->value] ?? []) as $name => $content) {
                    $key = TcaKey::named((string) $table, $part, $name);
                    $this->recordPart($step, $key, $old[$name] ?? null, $content);
                }
            }
        }
    }

    /** @return list<string|CoreStep> oldest first */
    public function stepsOf(TcaKey $key): array
    {
        return $this->steps[$key->id()] ?? [];
    }

    /** @return list<string> the files that added or changed it, newest first */
    public function filesOf(TcaKey $key): array
    {
        return array_values(array_filter(array_reverse($this->stepsOf($key)), is_string(...)));
    }

    /** The extension that added it. */
    public function ownerOf(TcaKey $key): ?string
    {
        $first = $this->stepsOf($key)[0] ?? null;

        return $first === null ? null : $this->extensionOf($first);
    }

    public function extensionOf(string|CoreStep $step): ?string
    {
        return $step instanceof CoreStep ? 'core' : $this->extensions->ownerOf($step);
    }

    /** @param array<mixed> $new */
    private function recordPart(string|CoreStep $step, TcaKey $key, mixed $old, array $new): void
    {
        // What was removed and is defined anew starts a new history.
        $earlier = $old === null ? [] : $this->stepsOf($key);
        $this->steps[$key->id()] = [...$earlier, $step];
        foreach (array_diff(self::itemValues($new), self::itemValues($old)) as $value) {
            $this->steps[TcaKey::item($key->table, $key->name, $value)->id()] = [$step];
        }
    }

    /** @return array<array<mixed>> the children of $after that are new or different */
    private static function changed(mixed $before, mixed $after): array
    {
        if (!is_array($after)) {
            return [];
        }
        $changed = [];
        foreach ($after as $key => $value) {
            if (is_array($value) && $value !== ($before[$key] ?? null)) {
                $changed[$key] = $value;
            }
        }

        return $changed;
    }

    /** @return list<string> */
    private static function itemValues(mixed $column): array
    {
        $values = [];
        foreach ((array) ($column['config']['items'] ?? []) as $item) {
            // Until core has migrated it, an item may be a list of label and value.
            $value = is_array($item) ? $item['value'] ?? $item[1] ?? null : null;
            if (is_scalar($value)) {
                $values[] = (string) $value;
            }
        }

        return $values;
    }
}
