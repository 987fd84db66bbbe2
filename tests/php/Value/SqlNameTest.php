<?php

declare(strict_types=1);

namespace DevMcp\Tests\Value;

use DevMcp\Reader\Value\SqlName;
use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;

final class SqlNameTest extends TestCase
{
    #[TestWith(['{#pages}.{#doktype} = 1 and `hidden` is not null', 'pages.doktype hidden'])]
    #[TestWith(['{#pages.title} like "a b" or title = \'it\'\'s a name\'', 'pages.title title'])]
    #[TestWith(['pid IN (###PAGE_TSCONFIG_IDLIST###) AND colPos={register:colPos}', 'pid colPos'])]
    #[TestWith(['tx_|_count > 1e3 AND title_{field:language} = :value', ''])]
    #[TestWith(['FIND_IN_SET (uid, list) desc, count(*) as total, pages.*', 'uid list'])]
    #[TestWith(['crdate > now() - interval 7 day ORDER BY CType COLLATE utf8mb4_bin', 'crdate CType'])]
    #[TestWith(['uid IN (select p.uid from pages p)', ''])]
    #[TestWith(['title = \'not closed', ''])]
    public function testFindsOnlyWhatIsCertainlyAColumn(string $sql, string $expected): void
    {
        $names = [];
        foreach (SqlName::allIn($sql) as $name) {
            $names[] = ltrim("$name->table.$name->column", '.');
        }

        self::assertSame($expected, implode(' ', $names));
    }

    public function testFindsAliasesWithAndWithoutAs(): void
    {
        $fields = 'DISTINCT uid, COUNT(*) AS {#total}, pages.title heading';

        self::assertSame(['total', 'heading'], SqlName::aliasesIn($fields));
    }
}
