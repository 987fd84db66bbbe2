<?php

declare(strict_types=1);

namespace DevMcp\Tests\Code;

use DevMcp\Context\Location;
use DevMcp\Reader\Code\Node\ArrayKey;
use DevMcp\Reader\Code\Node\ArrayValue;
use DevMcp\Reader\Code\Node\LeadingOutput;
use DevMcp\Reader\Code\Node\Tree;
use DevMcp\Reader\Code\Parser\PhpTreeParser;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\Guard;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Source\Standalone\PhpTokenParser;
use PhpParser\Node\Name\FullyQualified;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;

final class PhpParsersTest extends TestCase
{
    /** Each call of yes() is guarded, and no call of no(). */
    private const GUARDS = <<<'PHP'
        <?php
        defined('TYPO3') or die();
        no();
        if (class_exists(A::class)) {
            yes();
        } elseif (yes()) {
            yes();
        } else {
            yes();
        }
        if ($other) {
            no();
        } elseif (Utility::isLoaded('news')) {
            yes();
        }
        $a = method_exists($b, 'c')
            ? yes()
            : yes();
        if ($a) {
            no();
        }
        $a = no()
            && file_exists('a')
            && yes();
        $a = match (true) {
            $other => no(),
            $version->getMajorVersion() > 13 => yes(),
            default => yes(),
        };
        $hasNews = $packages->isPackageActive('news');
        no();
        function early() {
            if ($hasNews) {
                no();
            }
            $information = Utility::makeInstance(Typo3Version::class);
            $isOld = $information->getBranch() === '13.4';
            foreach ($all as $each) {
                no();
                if ($isOld) {
                    continue;
                }
                yes();
            }
            no();
            interface_exists(A::class) or throw new Exception();
            yes();
        }
        if ($record->getVersion() > 1 || $text === 'class_exists') {
            no();
        }
        if (!$hasNews) {
            return;
        }
        yes();
        PHP;

    public function testAGuardCoversOnlyWhatDependsOnTheAnswer(): void
    {
        $source = self::source(self::GUARDS);
        foreach (explode("\n", self::GUARDS) as $index => $line) {
            if (preg_match('/(yes|no)\(\)/', $line, $call) === 1) {
                self::assertSame($call[1] === 'yes', $source->isGuardedAt($index + 1), 'Line ' . ($index + 1));
            }
        }
    }

    public function testLiteralsAreFoldedAndKnowTheirKeys(): void
    {
        $source = self::source(<<<'PHP'
            <?php // 'no text'
            f(['icon' => 'EXT:a/' . "b.svg"], label: 'LLL:' . g('inner') . ':end');
            $a['title'] = "by $name";
            f(<<<TEXT
                one
                two
                TEXT, "three\nfour");
            PHP);

        self::assertEquals([
            new Text('icon', 2, isKey: true),
            new Text('EXT:a/b.svg', 2, 'icon'),
            new Text('LLL:', 2, 'label', isContinued: true),
            new Text(':end', 2),
            new Text('inner', 2),
            new Text('title', 3, isKey: true),
            new Text('by ', 3, 'title', isContinued: true),
            new Text("one\ntwo", 5),
            new Text('three', 7),
            new Text('four', 7),
        ], $source->nodes(Text::class));
        self::assertEquals([new Unbreakable(4, 7)], $source->nodes(Unbreakable::class));
    }

    public function testKeysHaveTheirPaths(): void
    {
        $source = self::source(<<<'PHP'
            <?php
            $GLOBALS['TCA'][$table] = array_merge($old, [
                'items' => [[], ['label' => $prefix . 'a']],
            ]);
            return ['top' => f(['inner' => 1])];
            PHP);

        self::assertEquals([
            new ArrayKey('TCA', ['TCA'], 2, true, 'GLOBALS'),
            new ArrayKey('items', ['TCA', null, 'items'], 3, true, 'GLOBALS'),
            new ArrayKey('label', ['TCA', null, 'items', '1', 'label'], 3, false, 'GLOBALS'),
            new ArrayKey('top', ['top'], 5, false),
            new ArrayKey('inner', ['inner'], 5, false),
        ], $source->nodes(ArrayKey::class));
        self::assertEquals(
            [new ArrayValue('a', ['TCA', null, 'items', '1', 'label'], 3, 'GLOBALS')],
            $source->nodes(ArrayValue::class),
        );
        self::assertSame(5, $source->nodes(Tree::class)[0]->topLevelReturn()->getStartLine());
    }

    public function testNamesAreResolved(): void
    {
        $source = self::source('<?php namespace A; use B\{C, D as E}; class F extends C { use E; const G = H::I; }');

        self::assertSame(['B\C', 'B\D', 'A\H'], array_map(strval(...), $source->nodes(FullyQualified::class)));
    }

    public function testABrokenFileStillHasItsComments(): void
    {
        $source = self::source("\u{FEFF}<?php\r\n// one\r\necho '// no' +; # two\r\n");

        self::assertSame([3], array_column($source->nodes(SyntaxError::class), 'line'));
        self::assertEquals([new Comment('// one', 2), new Comment('# two', 3, true)], $source->nodes(Comment::class));
        self::assertTrue($source->nodes(LeadingOutput::class)[0]->isInvisible());
    }

    public function testEveryTextComesBackAtItsLineHoweverTheFileIsSaved(): void
    {
        $random = new Randomizer(new Mt19937(1));
        for ($round = 0; $round < 100; $round++) {
            $lines = ['<?php'];
            $expected = [];
            while (count($lines) < 10) {
                $value = substr($random->shuffleBytes('ab :-(\'"\\$/*#?>{'), 0, $random->getInt(0, 12));
                $lines[] = 'f(' . var_export($value, true) . '); // \'' . str_repeat(' ', $random->getInt(0, 2));
                $expected[] = new Text($value, count($lines));
            }
            foreach ([implode("\n", $lines), "\u{FEFF}" . implode("\r\n", $lines)] as $code) {
                self::assertEquals($expected, self::source($code)->nodes(Text::class), $code);
            }
        }
    }

    public function testDamagedCodeGivesNodesWithinTheFile(): void
    {
        $random = new Randomizer(new Mt19937(2));
        for ($round = 0; $round < 100; $round++) {
            $damage = substr($random->shuffleBytes("[,,]\"'{}\$.\0"), 0, $random->getInt(0, 4));
            $offset = $random->getInt(6, strlen(self::GUARDS));
            $code = substr_replace(self::GUARDS, $damage, $offset, $random->getInt(0, 30));
            $source = self::source($code);
            foreach ([Text::class, Guard::class, ArrayKey::class, SyntaxError::class] as $kind) {
                $lines = array_column($source->nodes($kind), 'line');
                self::assertSame([], array_diff($lines, range(1, substr_count($code, "\n") + 1)), $code);
            }
        }
    }

    private static function source(string $code): Source
    {
        $parsers = [new PhpTokenParser(), new PhpTreeParser()];

        return new Source('', Location::inFile('a.php'), Language::Php, $parsers, $code);
    }
}
