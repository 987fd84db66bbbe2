<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Source\File;

/**
 * The TypoScript and TSconfig that lie in the database.
 *
 * @internal
 */
final readonly class Records
{
    private const FIELDS = ['sys_template' => ['constants', 'config'], 'pages' => ['TSconfig'], 'be_groups' => ['TSconfig'], 'be_users' => ['TSconfig']];

    public function __construct(private Connections $connections) {}

    /** @return iterable<File> */
    public function in(Scope $scope): iterable
    {
        foreach ($scope->isWholeProject() ? self::FIELDS : [] as $table => $fields) {
            $connection = $this->connections->forTable($table);
            foreach ($fields as $field) {
                $column = $connection->quoteIdentifier($field);
                foreach ($connection->fetchAllKeyValue("SELECT uid, $column FROM $table WHERE deleted = 0 AND $column <> ''") as $uid => $text) {
                    yield new File('', "$table:$uid:$field", 'typoscript', $text);
                }
            }
        }
    }
}
