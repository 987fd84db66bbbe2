<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Runtime\Failure;
use Doctrine\DBAL\Exception\InvalidFieldNameException;
use Doctrine\DBAL\Exception\TableNotFoundException;
use TYPO3\CMS\Core\Database\Query\Restriction\DeletedRestriction;

/**
 * Reads the records that store FlexForm values.
 *
 * @internal
 */
final readonly class FlexFormRecords
{
    private const HIGHEST_UID = 2 ** 31 - 1;

    public function __construct(private Connections $connections) {}

    /** @return array<string, mixed>|null null also for one that is deleted */
    public function find(string $table, int $uid): ?array
    {
        $connection = $this->connections->forTable($table);
        $sql = "SELECT * FROM {$connection->quoteIdentifier($table)} WHERE uid = ?";
        $row = $connection->fetchAssociative($sql, [min($uid, self::HIGHEST_UID)]);
        $deletedField = $GLOBALS['TCA'][$table]['ctrl']['delete'] ?? '';

        return $row === false || (bool) ($row[$deletedField] ?? false) ? null : $row;
    }

    /** @param array<string, string> $criteria the column values of the records that use the structure */
    public function survey(string $table, string $field, array $criteria, DataStructure $structure): Survey
    {
        $unreadable = [];
        $examples = [];
        $uids = [];
        foreach ($this->storedXml($table, $field, $criteria) as $uid => $xml) {
            try {
                $values = StoredValue::allInXml($xml);
            } catch (Failure $failure) {
                $unreadable[$uid] = $failure->getMessage();
                continue;
            }
            foreach ($values as $value) {
                if ($structure->fieldOf($value) === null) {
                    $examples[$value->field] = $value;
                    $uids[$value->field][$uid] = $uid;
                }
            }
        }
        $orphans = [];
        foreach ($examples as $name => $example) {
            $orphans[] = new Orphan($example->field, $structure->nearestTo($example), array_values($uids[$name]));
        }

        return new Survey($orphans, $unreadable);
    }

    /**
     * @param array<string, string> $criteria
     * @return iterable<int, string> by uid
     */
    private function storedXml(string $table, string $field, array $criteria): iterable
    {
        $query = $this->connections->forTable($table)->createQueryBuilder();
        $query->getRestrictions()->removeAll()->add(new DeletedRestriction());
        $query->select('uid', $field)->from($table)->orderBy('uid');
        $query->where($query->expr()->like($field, $query->quote('<%')));
        foreach ($criteria as $column => $value) {
            $query->andWhere($query->expr()->eq($column, $query->createNamedParameter($value)));
        }
        try {
            return $query->executeQuery()->iterateKeyValue();
        } catch (TableNotFoundException|InvalidFieldNameException) {
            // A table or column that the database lacks stores nothing.
            return [];
        }
    }
}
