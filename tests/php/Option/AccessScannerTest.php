<?php

declare(strict_types=1);

namespace DevMcp\Tests\Option;

use DevMcp\Reader\Option\Index\Access;
use DevMcp\Reader\Option\Index\AccessScanner;
use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;

final class AccessScannerTest extends TestCase
{
    #[TestWith(['$a["b"]["c."];', 'a:b a/b:c.'])]
    #[TestWith(['$a["b"]["c"] = $d[$e["f"]]["g"];', 'd/*:g e:f'])]
    #[TestWith(['$a["b"] == 1;', 'a:b'])]
    #[TestWith(['$c = $this->data["x"] ?? []; $c["y"]; function f() { $c["z"]; }', 'data:x data/x:y c:z'])]
    #[TestWith(['foreach ($a["b"] as $k => $v) { $v["c"]; }', 'a:b a/b/*:c'])]
    #[TestWith(['$user->getTSConfig()["a."]; make($x)["b"];', 'getTSConfig:a. :b'])]
    #[TestWith(['$c->stdWrapValue("wrap", $conf); A::getValueByPath($a, "b/c");', 'conf:wrap a:b a/b:c'])]
    #[TestWith(["// it's \$a['b']\n/* \$a['c'] */ '\$a[\"d\"]'; <<<X\n it's\n X; \$a['e'];", 'a:e'])]
    public function testFindsWhatIsReadAndNothingElse(string $code, string $expected): void
    {
        $describe = static fn(Access $each): string => implode('/', [$each->root, ...$each->chain]) . ":$each->key";

        self::assertSame($expected, implode(' ', array_map($describe, AccessScanner::accessesIn("<?php $code"))));
    }

    public function testCountsLinesWithBomAndCrlf(): void
    {
        $accesses = AccessScanner::accessesIn("\u{FEFF}<?php\r\n/*\r\n*/\r\n\$a['b'];\r\n// c\r\n\$a['d'];");

        self::assertSame([4, 6], array_column($accesses, 'line'));
    }
}
