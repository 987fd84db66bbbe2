<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Label\Xliff;
use DevMcp\Reader\Source\File;
use DevMcp\Runtime\Native\Core;

/**
 * XLIFF files against themselves and against their original.
 *
 * @internal
 */
final class Translations implements Check
{
    public function name(): string
    {
        return 'labels';
    }

    public function run(Scope $scope): iterable
    {
        foreach (array_filter($scope->files('xml'), static fn(File $file): bool => str_ends_with($file->path, '.xlf')) as $file) {
            $units = Xliff::units($file->text());
            foreach (array_diff_key($units, array_unique(array_column($units, 'id'))) as $unit) {
                yield Finding::warning('label-duplicate', $file->at($unit['line']), "The label $unit[id] is defined twice.", 'Remove one.');
            }
            $original = preg_match('/^[a-z]{2,3}([_-][A-Za-z]{2,4})?\.(.+\.xlf)$/', basename($file->path), $name) === 1 ? dirname($file->path) . "/$name[2]" : null;
            yield from $original !== null && is_file($original) && $units !== [] ? self::compare($file, $units, Xliff::units($scope->file($original)->text())) : [];
        }
    }

    /**
     * @param list<array{id: string, line: int, source: string, target: ?string, approved: bool}> $units
     * @param list<array{id: string}> $originals
     * @return iterable<Finding>
     */
    private static function compare(File $file, array $units, array $originals): iterable
    {
        if (preg_match('/\b(target-language|trgLang)\s*=/', $file->code()) !== 1) {
            yield Finding::warning('label-translation', $file->placeOf('source-language'), 'This translation has no target-language, so TYPO3 reads its sources.', 'Add the attribute to <file>.');
        }
        $ids = array_column($originals, 'id');
        $problems = [
            'have no <target>' => array_filter($units, static fn(array $unit): bool => $unit['target'] === null),
            'are not approved, so TYPO3 ignores them' => array_filter($units, static fn(array $unit): bool => !$unit['approved'] && $unit['target'] !== null),
            'are not in the original' => $ids === [] ? [] : array_filter($units, static fn(array $unit): bool => !in_array($unit['id'], $ids, true)),
            'of the original are not translated' => array_map(static fn(string $id): array => ['id' => $id, 'line' => null], array_diff($ids, array_column($units, 'id'))),
        ];
        foreach (array_filter($problems) as $problem => $found) {
            $message = sprintf('These labels %s (%d): %s', $problem, count($found), Core::shorten(implode(', ', array_column($found, 'id')), 300));
            yield Finding::warning('label-translation', $file->at(reset($found)['line']), $message, 'Bring the translation in line with the original.');
        }
    }
}
