<?php

declare(strict_types=1);

namespace DevMcp\Tests\Yaml;

use DevMcp\Context\Location;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Yaml\YamlEntry;
use DevMcp\Reader\Yaml\YamlParser;
use DevMcp\Reader\Yaml\YamlValidator;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;
use Symfony\Component\Yaml\Yaml;

final class YamlParserTest extends TestCase
{
    private const SAMPLE = "# top\nimports:\n  - resource: 'a # b' # after\ntext: |\n  one\n  # two\nempty:\n\nlast: 1\n";

    public function testNodesHaveTheirLinesHoweverTheFileIsSaved(): void
    {
        foreach ([self::SAMPLE, "\u{FEFF}" . str_replace("\n", "\r\n", self::SAMPLE)] as $text) {
            $source = self::source($text);

            self::assertEquals([new Comment('# top', 1), new Comment('# after', 3, true)], $source->nodes(Comment::class));
            self::assertEquals([new Unbreakable(4, 6)], $source->nodes(Unbreakable::class));
            self::assertContainsEquals(new Text('a # b', 3, 'imports.0.resource'), $source->nodes(Text::class));
            self::assertContainsEquals(new Text("one\n# two\n", 5, 'text'), $source->nodes(Text::class));
            self::assertContainsEquals(new Text('last', 9, 'last', isKey: true), $source->nodes(Text::class));
            self::assertTrue($source->nodes(YamlEntry::class)[2]->isAt('imports', '*', 'resource'));
        }
    }

    public function testSymfonyDecidesWhatIsBroken(): void
    {
        self::assertSame([], self::source(self::SAMPLE)->nodes(SyntaxError::class));
        self::assertSame(2, self::source("a: 1\na: 2\n")->nodes(SyntaxError::class)[0]->line);
        self::assertCount(1, self::source("a: \xE4\n")->nodes(SyntaxError::class));
        self::assertSame('b', self::source("a: \xE4\nb: 1\n")->nodes(YamlEntry::class)[1]->key());
    }

    public function testEveryValueThatSymfonyWritesIsReadBackAtItsKey(): void
    {
        $random = new Randomizer(new Mt19937(15));
        for ($round = 0; $round < 200; $round++) {
            $values = [];
            for ($number = 0; $number < 6; $number++) {
                $values['group' . $random->getInt(0, 2)]["key$number"] = 'x' . substr($random->shuffleBytes("ab #:'\"{[-\n\\%"), 0, 6);
            }
            $text = Yaml::dump($values, $random->getInt(1, 2));
            $read = [];
            foreach (self::source($text)->nodes(YamlEntry::class) as $entry) {
                self::assertStringContainsString($entry->key() . ':', explode("\n", $text)[$entry->line - 1]);
                if ($entry->value !== null) {
                    $read[$entry->path[0]][$entry->path[1]] = $entry->value;
                }
            }

            self::assertSame($values, $read, $text);
            self::assertSame([], self::source($text)->nodes(Comment::class), $text);
        }
    }

    private static function source(string $text): Source
    {
        return new Source('', Location::inFile('a.yaml'), Language::Yaml, [new YamlParser(), new YamlValidator()], $text);
    }
}
