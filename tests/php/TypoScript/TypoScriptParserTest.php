<?php

declare(strict_types=1);

namespace DevMcp\Tests\TypoScript;

use DevMcp\Bridge\TypoScript\Syntax\Statement;
use DevMcp\Bridge\TypoScript\Syntax\StatementKind;
use DevMcp\Context\Location;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\Guard;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\TypoScript\TypoScriptParser;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\IdentifierAssignmentLine;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LossyTokenizer;

final class TypoScriptParserTest extends TestCase
{
    private const EXAMPLE = <<<'TS'
        @import 'EXT:a/b' # why
        page { // here
          10.a\.b = {$c} /* kept */ d
          text (
            one
            ... two
          )
        }
        /* a
        b */ lost = 1
        [typo3.branch == "13.4"]
          list := addToList(3)
        [ELSE]
          copy < .list
        [END]
        table tt_content
        TS;

    public function testNodesAreTheSameHoweverTheFileIsSaved(): void
    {
        foreach ([self::EXAMPLE, "\u{FEFF}" . str_replace("\n", "\r\n", self::EXAMPLE) . "\r\n"] as $text) {
            $source = self::source($text);
            $values = array_filter($source->nodes(Text::class), static fn($each) => !$each->isKey);

            self::assertEquals([
                new Text('EXT:a/b', 1, '@import'),
                new Text('{$c} /* kept */ d', 3, 'page.10.a\.b'),
                new Text("    one\n    ... two", 5, 'page.text'),
                new Text('typo3.branch == "13.4"', 11, '[condition]'),
                new Text('3', 12, 'list'),
            ], array_values($values));
            self::assertEquals(
                [new Comment('# why', 1, true), new Comment('// here', 2, true), new Comment("/* a\nb */ lost = 1", 9)],
                $source->nodes(Comment::class),
            );
            self::assertEquals([new Guard(11, 15)], $source->nodes(Guard::class));
            self::assertEquals([new Unbreakable(4, 7)], $source->nodes(Unbreakable::class));
            self::assertSame(StatementKind::MissingOperator, array_reverse($source->nodes(Statement::class))[0]->kind);
        }
    }

    public function testItFindsTheAssignmentsThatTheFrontendFinds(): void
    {
        $lines = [
            'a = 1', 'b.c = {$d} */ e', 'f {', '}', '/* g', '*/', '/* h */ ', '/* i */ j = 2', '# k = 3', '',
            '[l]', '[END]', 'm < a', 'n >', 'o p', "q (\nr = 4\n)", 'u =',
        ];
        $random = new Randomizer(new Mt19937(1));
        for ($round = 0; $round < 300; $round++) {
            $text = implode("\n", array_slice($random->shuffleArray($lines), 0, 12));
            $text = "s (/* t */)\n$text";
            $expected = [];
            foreach ((new LossyTokenizer())->tokenize($text)->getNextLine() as $line) {
                if ($line instanceof IdentifierAssignmentLine) {
                    $value = implode('', $line->getValueTokenStream()->getAll());
                    $expected[] = [(string) $line->getIdentifierTokenStream(), $value];
                }
            }
            $found = [];
            foreach (self::source($text)->nodes(Statement::class) as $statement) {
                if ($statement->kind === StatementKind::Assignment) {
                    $found[] = [$statement->name, $statement->value];
                    self::assertStringStartsWith($statement->name, explode("\n", $text)[$statement->line - 1]);
                }
            }
            self::assertSame($expected, $found, $text);
        }
    }

    public function testAnyTextGivesStatementsInOrderAndWithinTheText(): void
    {
        $pieces = [
            'a', '.', '\.', ' ', "\n", "\n", "\r\n", '=', '<', '>', '{', '}', '(', ')', ':=', '[', ']', '/*', '*/',
            '#', '@import', "'", '{$', 'ü', "\xff", '<INCLUDE_TYPOSCRIPT:', '[END]', "\t",
        ];
        $random = new Randomizer(new Mt19937(2));
        for ($round = 0; $round < 3000; $round++) {
            $pick = static fn() => $pieces[$random->getInt(0, count($pieces) - 1)];
            $text = implode('', array_map($pick, range(0, 30)));
            $lines = [1];
            foreach (self::source($text)->nodes(Statement::class) as $statement) {
                array_push($lines, $statement->line, $statement->lastLine);
            }
            $lines[] = substr_count($text, "\n") + 1;
            $sorted = $lines;
            sort($sorted);
            self::assertSame($sorted, $lines, $text);
        }
    }

    private static function source(string $text): Source
    {
        return new Source('', Location::inFile('a.typoscript'), Language::TypoScript, [new TypoScriptParser()], $text);
    }
}
