<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

use TYPO3\CMS\Core\Domain\Page;
use TYPO3\CMS\Core\Domain\Record;

/**
 * @internal
 */
final class RecordClass
{
    /** The class of the object that TYPO3 makes of a row of this table. */
    public static function of(string $table): string
    {
        return $table === 'pages' ? Page::class : Record::class;
    }
}
