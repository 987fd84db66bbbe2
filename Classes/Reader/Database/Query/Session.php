<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

/**
 * Runs one statement of the user's on one kind of database. The text goes to the driver untouched, and rows
 * arrive one by one, since a result may have no end.
 *
 * @internal
 */
interface Session
{
    /**
     * @param int $seconds after which the database itself stops the statement
     */
    public function begin(bool $readOnly, int $seconds): void;

    /**
     * @param bool $isQuery whether it is one SELECT or the like
     */
    public function run(string $statement, bool $isQuery): Cursor;

    /**
     * Stops what is still running, and leaves the connection as listeners expect it.
     */
    public function end(bool $commit): void;
}
