<?php

declare(strict_types=1);

namespace DevMcp\Tests;

use DevMcp\Context\Files;
use PhpParser\Node\Name\FullyQualified;
use PhpParser\NodeFinder;
use PhpParser\NodeTraverser;
use PhpParser\NodeVisitor\NameResolver;
use PhpParser\ParserFactory;
use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\TestCase;

/** The layers of docs/architecture.md. That only the bridge uses TYPO3's internal API is PHPStan's part. */
final class LayersTest extends TestCase
{
    private const BOTTOM_FIRST = ['Runtime', 'Context', 'Answer', 'Bridge', 'Reader', 'Simulation', 'Check', 'Tool', 'Host'];
    private const WITHOUT_TYPO3 = ['Runtime', 'Context', 'Answer', 'Tool'];

    public function testNoImportPointsTheWrongWay(): void
    {
        $files = [...self::filesIn('Classes'), ...self::filesIn('php/src')];
        $breaches = array_merge(...array_map(static fn($file) => self::breaches(file_get_contents($file)), $files));

        self::assertGreaterThan(200, count($files));
        self::assertSame([], $breaches);
    }

    #[DataProvider('wrongWays')]
    public function testAWrongImportIsNamed(string $code, string $breach): void
    {
        self::assertSame([$breach], self::breaches("<?php $code"));
    }

    public static function wrongWays(): iterable
    {
        yield [
            'namespace DevMcp\Reader\Tca; use DevMcp\Check\Scope; class A { function a(Scope $scope) {} }',
            'DevMcp\Reader\Tca names DevMcp\Check\Scope, which lies in a layer above it',
        ];
        yield [
            'namespace DevMcp\Tool\Site; new \TYPO3\CMS\Core\Site\SiteFinder();',
            'DevMcp\Tool\Site names TYPO3\CMS\Core\Site\SiteFinder, but must not know TYPO3',
        ];
        yield [
            'namespace DevMcp\Reader\Label; new \TYPO3\CMS\Core\Information\Typo3Version();',
            'DevMcp\Reader\Label names TYPO3\CMS\Core\Information\Typo3Version, which is for Bridge\Major alone',
        ];
        yield [
            'namespace DevMcp\Reader\Fluid; new \DevMcp\Reader\Major\V13\Paths();',
            'DevMcp\Reader\Fluid names DevMcp\Reader\Major\V13\Paths, which is for Bridge\Major alone',
        ];
        yield ['namespace DevMcp\Utility;', 'DevMcp\Utility is no layer'];
    }

    public function testEachDifferenceBetweenMajorsHasAClassForEveryMajor(): void
    {
        $names = static fn($major) => array_map(basename(...), self::filesIn("Classes/Bridge/Major/V$major"));

        self::assertSame($names(13), $names(14));
    }

    private static function filesIn(string $folder): array
    {
        return Files::below(dirname(__DIR__, 2) . "/$folder", '/\.php$/D');
    }

    private static function breaches(string $code): array
    {
        $tree = (new NodeTraverser(new NameResolver()))->traverse((new ParserFactory())->createForHostVersion()->parse($code));
        $namespace = end($tree)->name->toString();
        if (self::heightOf($namespace) === false) {
            return ["$namespace is no layer"];
        }
        $breaches = [];
        foreach (array_unique((new NodeFinder())->findInstanceOf($tree, FullyQualified::class)) as $name) {
            $objection = self::objection($namespace, $name->toString());
            if ($objection !== null) {
                $breaches[] = "$namespace names $name, $objection";
            }
        }

        return $breaches;
    }

    private static function objection(string $namespace, string $name): ?string
    {
        $height = self::heightOf($namespace);
        $tellsMajorsApart = preg_match('/\\\\Typo3Version$|\\\\Major\\\\V\d+\\\\/', $name) === 1;

        return match (true) {
            str_starts_with($name, 'DevMcp\\') && self::heightOf($name) > $height => 'which lies in a layer above it',
            str_starts_with($name, 'TYPO3') && in_array(self::BOTTOM_FIRST[$height], self::WITHOUT_TYPO3, true) => 'but must not know TYPO3',
            $tellsMajorsApart && !str_starts_with($namespace, 'DevMcp\Bridge\Major') => 'which is for Bridge\Major alone',
            default => null,
        };
    }

    /** The service provider lies at the top of Classes/, where TYPO3's package cache remembers it. */
    private static function heightOf(string $name): int|false
    {
        $folder = explode('\\', $name)[1] ?? 'ServiceProvider';

        return array_search($folder === 'ServiceProvider' ? 'Host' : $folder, self::BOTTOM_FIRST, true);
    }
}
