<?php

declare(strict_types=1);

namespace DevMcp\Tests\Option;

use DevMcp\Reader\Option\Spelling;
use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;

final class SpellingTest extends TestCase
{
    #[TestWith(['maxItems', 'maxitems'])]
    #[TestWith(['max_items', 'maxitems'])]
    #[TestWith(['lable', 'label'])]
    #[TestWith(['mn', 'min'])]
    #[TestWith(['foreignTabel', 'foreign_table'])]
    #[TestWith(['category', 'categories'])]
    #[TestWith(['table', null])]
    #[TestWith(['solr', null])]
    public function testTellsASlipFromAnotherWord(string $written, ?string $meant): void
    {
        $names = ['max', 'min', 'maxitems', 'minitems', 'label', 'foreign_table', 'categories'];

        self::assertSame($meant, Spelling::meant($written, $names));
    }
}
