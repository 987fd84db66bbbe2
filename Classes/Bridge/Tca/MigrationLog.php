<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

/**
 * What core's TCA migration has said and done. It gives only sentences, so the part that each is about comes from
 * comparing the TCA before and after: it is the changed part whose name the sentence holds.
 *
 * @internal
 */
final class MigrationLog
{
    /** @var list<string> */
    private array $sentences = [];

    /** @var array<mixed> */
    private array $before = [];

    /** @var array<mixed> */
    private array $after = [];

    /**
     * @param list<string> $sentences
     * @param array<mixed> $before
     * @param array<mixed> $after
     */
    public function record(array $sentences, array $before, array $after): void
    {
        if ($sentences === []) {
            return;
        }
        $this->sentences = $sentences;
        $this->before = $before;
        $this->after = $after;
    }

    /** @return iterable<Migration> */
    public function all(): iterable
    {
        foreach ($this->sentences as $sentence) {
            $names = self::namesIn($sentence);
            $tables = array_values(array_filter($names, fn(string $name): bool => isset($this->before[$name])));
            if ($tables !== []) {
                yield $this->findChange($sentence, $tables, $names) ?? $this->guess($sentence, $tables[0], $names);
            }
        }
    }

    /**
     * @param list<string> $tables
     * @param list<string> $names
     */
    private function findChange(string $sentence, array $tables, array $names): ?Migration
    {
        foreach ($names as $name) {
            foreach ($tables as $table) {
                foreach ([TcaPart::Table, ...TcaPart::NAMED] as $part) {
                    $old = $this->before[$table][$part->value][$name] ?? null;
                    $new = $this->after[$table][$part->value][$name] ?? null;
                    if ($old === $new) {
                        continue;
                    }
                    if ($part === TcaPart::Table) {
                        return new Migration($sentence, TcaKey::table($table), $name);
                    }
                    $options = self::outdatedOptions($old, $new);
                    $option = current(array_intersect($names, $options)) ?: $options[0] ?? null;

                    return new Migration($sentence, TcaKey::named($table, $part, $name), $option);
                }
            }
        }

        return null;
    }

    /**
     * Core only warns of some settings, and removes others that lie in no part, such as `interface`.
     *
     * @param list<string> $names
     */
    private function guess(string $sentence, string $table, array $names): Migration
    {
        foreach ($names as $name) {
            $type = $this->before[$table]['types'][$name] ?? null;
            if (is_array($type)) {
                $option = current(array_intersect($names, array_keys($type))) ?: null;

                return new Migration($sentence, TcaKey::type($table, $name), $option);
            }
        }
        $options = self::outdatedOptions($this->before[$table]['interface'] ?? [], []);

        return new Migration($sentence, TcaKey::table($table), current(array_intersect($names, $options)) ?: null);
    }

    /** @return list<string> the keys of the values that were changed or removed */
    private static function outdatedOptions(mixed $old, mixed $new, ?string $option = null): array
    {
        if ($old === $new) {
            return [];
        }
        if (!is_array($old)) {
            return $option === null ? [] : [$option];
        }
        $options = [];
        foreach ($old as $key => $value) {
            $migrated = is_array($new) ? $new[$key] ?? null : null;
            array_push($options, ...self::outdatedOptions($value, $migrated, is_string($key) ? $key : $option));
        }

        return array_values(array_unique($options));
    }

    /** @return list<string> its words: first those in quotes, since a column may be named like any other word */
    private static function namesIn(string $sentence): array
    {
        preg_match_all('/(?<=[\'"])[\w-]+(?=[\'"])/', $sentence, $quoted);
        preg_match_all('/\w+/', $sentence, $words);

        return array_values(array_unique([...$quoted[0], ...$words[0]]));
    }
}
