<?php

declare(strict_types=1);

namespace DevMcp\Check\Data;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Check\Tca\TcaPlaces;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\FlexForm\FlexFields;
use DevMcp\Reader\FlexForm\StoredValues;
use DevMcp\Runtime\Failure;
use TYPO3\CMS\Core\Database\Query\Restriction\DeletedRestriction;

/**
 * Values that records still store for a field that is gone or renamed.
 *
 * @internal
 */
final readonly class FlexFormOrphans implements Check
{
    public function __construct(private DataStructures $structures, private Connections $connections, private TcaPlaces $places) {}

    public function name(): string
    {
        return 'flexforms';
    }

    public function run(Scope $scope): iterable
    {
        $this->connections->open();
        foreach ($GLOBALS['TCA'] as $table => $definition) {
            foreach (array_filter($definition['columns'] ?? [], static fn(array $column): bool => ($column['config']['type'] ?? '') === 'flex') as $field => $column) {
                $definitions = $this->structures->byType($table, $field) ?: (is_string($column['config']['ds'] ?? null) && $table !== 'tt_content' ? ['' => $column['config']['ds']] : []);
                foreach ($definitions as $type => $source) {
                    $at = $this->structures->fileOf($source) ?? $this->places->of($scope, (string) $type, $table, 'types', $type);
                    yield from $at !== null && $scope->covers($at) ? $this->check($table, $field, (string) $type, $at) : [];
                }
            }
        }
    }

    /** @return iterable<Finding> */
    private function check(string $table, string $field, string $type, string $at): iterable
    {
        $row = $type === '' ? [] : $this->structures->rowOf($table, $field, $type);
        try {
            $fields = FlexFields::of($this->structures->of($table, $field, $row)['structure']);
        } catch (Failure $failure) {
            yield Finding::error('flexform-broken', $at, $failure->getMessage(), 'Correct the FlexForm.');

            return;
        }
        $query = $this->connections->forTable($table)->createQueryBuilder();
        $query->getRestrictions()->removeAll()->add(new DeletedRestriction());
        $query->select('uid', $field)->from($table)->where($query->expr()->like($field, $query->quote('<%')))->orderBy('uid');
        foreach ($row as $column => $value) {
            $query->andWhere($query->expr()->eq($column, $query->createNamedParameter($value)));
        }
        $orphans = $nearest = [];
        foreach ($query->executeQuery()->iterateKeyValue() as $uid => $xml) {
            try {
                $found = StoredValues::of($xml, $fields)['orphans'];
            } catch (Failure $failure) {
                yield Finding::error('flexform-broken', "$table:$uid:$field", $failure->getMessage(), 'Save the record again.');
                continue;
            }
            foreach (array_map(static fn(array $values): array => array_combine($found->columns, $values), $found->rows) as $orphan) {
                $key = preg_replace('#/[^/]*/#', '/', $orphan['field'], 1);
                $orphans[$key][$uid] = $uid;
                $nearest[$key] = $orphan['nearest'] ?? '';
            }
        }
        foreach ($orphans as $key => $uids) {
            $listed = implode(', ', array_slice($uids, 0, 20)) . (count($uids) > 20 ? ' and ' . (count($uids) - 20) . ' more' : '');
            $fix = ($nearest[$key] === '' ? '' : "Nearest: $nearest[$key]. ") . 'Migrate the stored values, or restore the field.';
            yield Finding::warning('flexform-orphan', $at, "$key has no field any more, but is still stored in $table $listed.", $fix);
        }
    }
}
