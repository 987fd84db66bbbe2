<?php

declare(strict_types=1);

namespace DevMcp\Check\Tca;

use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Check\Legacy\Scope;

/**
 * The line of the project's TCA files that most likely wrote something.
 *
 * @internal
 */
final readonly class TcaPlaces
{
    public function __construct(private TcaHistory $history) {}

    /**
     * @param string $text what the guilty file should hold
     * @return string|null null if no covered file has had a hand in it
     */
    public function of(Scope $scope, string $text, string $table, string $part = 'table', int|string $name = ''): ?string
    {
        $all = $this->history->files($table, $part, $name);
        $files = array_map($scope->file(...), array_filter($all, $scope->covers(...)));
        foreach ($files as $file) {
            if ($file->placeOf($text) !== $file->name) {
                return $file->placeOf($text);
            }
        }

        // If others have had a hand in it too, it may be theirs.
        return $files !== [] && count($files) === count($all) ? $files[0]->placeOf((string) $name ?: $text) : null;
    }

    /** @return iterable<array{string, string, int|string, array<mixed>}> table, part, name and content of all that covered files have touched */
    public function touched(Scope $scope): iterable
    {
        $verdicts = [];
        $isCovered = static function (array $files) use ($scope, &$verdicts): bool {
            foreach ($files as $file) {
                if ($verdicts[$file] ??= $scope->covers($file)) {
                    return true;
                }
            }

            return false;
        };
        foreach ($GLOBALS['TCA'] as $table => $definition) {
            if ($isCovered($this->history->files($table))) {
                yield [$table, 'table', '', $definition['ctrl'] ?? []];
                foreach (['columns', 'types', 'palettes'] as $part) {
                    foreach (array_filter($definition[$part] ?? [], is_array(...)) as $name => $content) {
                        yield from $isCovered($this->history->files($table, $part, $name)) ? [[$table, $part, $name, $content]] : [];
                    }
                }
            }
        }
    }

    /** @return iterable<array{string, string, \Closure(string): ?string}> each text with its key, and what finds the place of a part of it */
    public function texts(Scope $scope): iterable
    {
        foreach ($this->touched($scope) as [$table, $part, $name, $content]) {
            $place = fn(string $text): ?string => $this->of($scope, $text, $table, $part, $name);
            $walk = new \RecursiveIteratorIterator(new \RecursiveArrayIterator($content, \RecursiveArrayIterator::CHILD_ARRAYS_ONLY));
            foreach ($walk as $key => $value) {
                $isIconOfType = $walk->getDepth() === 1 && $walk->getSubIterator(0)?->key() === 'typeicon_classes' && !in_array($key, ['mask', 'userFunc'], true);
                yield from is_string($value) ? [[$isIconOfType ? 'icon' : (string) $key, $value, $place]] : [];
            }
        }
    }
}
