<?php

declare(strict_types=1);

namespace DevMcp\Tests\Xml;

use DevMcp\Context\Location;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Source\Standalone\XmlParser;
use DevMcp\Reader\Xml\XmlElement;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;

final class XmlParserTest extends TestCase
{
    private const SAMPLE = "<!-- top\n end -->\n<a\n  id=\"x\"\n>\n<b>\n  one &amp; <![CDATA[<two>]]>\n</b><!-- after -->\n</a>\n";

    public function testNodesHaveTheirLinesHoweverTheFileIsSaved(): void
    {
        foreach ([self::SAMPLE, "\u{FEFF}" . str_replace("\n", "\r\n", self::SAMPLE)] as $text) {
            $source = self::source($text);
            $root = $source->nodes(XmlElement::class)[0];

            self::assertSame([3, ['id' => 'x'], ['a', 'b']], [$root->line, $root->attributes, $root->child('b')->path]);
            self::assertEquals([new Text('x', 4, 'id'), new Text('one & <two>', 7, 'b')], $source->nodes(Text::class));
            self::assertEquals([new Comment(" top\n end ", 1), new Comment(' after ', 8, true)], $source->nodes(Comment::class));
            self::assertEquals([new Unbreakable(3, 5), new Unbreakable(6, 8)], $source->nodes(Unbreakable::class));
        }
    }

    public function testEveryElementIsOnTheLineWhereItWasWritten(): void
    {
        $random = new Randomizer(new Mt19937(15));
        $gap = static fn(): string => [' ', "\n", "\r\n\n"][$random->getInt(0, 2)];
        for ($round = 0; $round < 200; $round++) {
            $text = '<root>';
            $lines = ['root' => 1];
            foreach (range('a', 'f') as $name) {
                $text .= $gap() . "<!-- <$name> {$gap()} -->" . $gap();
                $lines[$name] = substr_count($text, "\n") + 1;
                $text .= "<$name{$gap()}id='>'{$gap()}>&#10;{$gap()}</$name>";
            }

            self::assertSame($lines, array_column(self::source("$text</root>")->nodes(XmlElement::class), 'line', 'name'));
        }
    }

    public function testItIsBrokenExactlyWhenSimpleXmlRefusesIt(): void
    {
        $random = new Randomizer(new Mt19937(15));
        for ($round = 0; $round < 500; $round++) {
            $text = substr_replace(self::SAMPLE, '', $random->getInt(0, strlen(self::SAMPLE)), $random->getInt(0, 9));
            $isRefused = simplexml_load_string($text, options: LIBXML_NOERROR | LIBXML_NOWARNING) === false;

            self::assertCount((int) $isRefused, self::source($text)->nodes(SyntaxError::class), $text);
        }
        self::assertCount(1, self::source('')->nodes(SyntaxError::class));
    }

    private static function source(string $text): Source
    {
        return new Source('', Location::inFile('a.xml'), Language::Xml, [new XmlParser()], $text);
    }
}
