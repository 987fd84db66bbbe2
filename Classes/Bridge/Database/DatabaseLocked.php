<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Database;

use Doctrine\DBAL\Driver;
use Doctrine\DBAL\Exception\LockWaitTimeoutException;
use Doctrine\DBAL\Query;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * It stays Doctrine's exception for the site's code, and has a message for the caller.
 *
 * @internal
 */
#[Exclude]
final class DatabaseLocked extends LockWaitTimeoutException
{
    public function __construct(Driver\Exception $cause, ?Query $query)
    {
        parent::__construct($cause, $query);
        $this->message = LockWait::MESSAGE;
    }
}
