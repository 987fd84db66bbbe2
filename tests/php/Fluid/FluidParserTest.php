<?php

declare(strict_types=1);

namespace DevMcp\Tests\Fluid;

use Composer\InstalledVersions;
use DevMcp\Context\Files;
use DevMcp\Reader\Fluid\Node\NamespaceDeclaration;
use DevMcp\Reader\Fluid\Node\Variable;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;

require_once __DIR__ . '/Reference.php';

final class FluidParserTest extends TestCase
{
    private const SAMPLE = <<<'FLUID'
        <html xmlns:a="http://typo3.org/ns/Acme/ViewHelpers"
              xmlns:svg="http://www.w3.org/2000/svg" data-namespace-typo3-fluid="true">
        <f:comment><f:comment>
            </f:comment><f:gone/></f:comment>
        Write f:render(partial: 'Prose') or <svg:path d="{shape}"/>
        <f:if condition="{a:is(mood: ':-(')}">
            <f:render partial="Card/{kind.{sub}}.html"
                arguments="{icon: 'EXT:a/b.svg',
                    size: '{width -> f:count()}'}"/>
        </f:if> <!-- {f:runs()}
            hidden -->
        {title
            -> f:first(n: 1)
            -> f:second()}{count + 1}
        </html>
        FLUID;

    private const SLIPS = [
        '{', '}', '"', "'", '\\', '(', ')', ',', ':', '<', '>', '/', ' ', "\n", '->', '|', '.', '=', '{}', "':-('",
        '<![CDATA[', ']]>', '<![CDATA[ {a} {{{b -> f:c()}}} <f:d/> ]]>', '<f:comment>', '</f:comment>', '<!--', '-->',
        '{namespace f}', '{namespace c*}', '{ignored:a(b: c)}', '<ignored:a b="{c}">', '{a + 1}', '{a ? b : c}',
        '{ {a as b} {c} {1 + d} }', "{f:a(b: '{f:c(d: \\'e\\')}', f: {g: 0, 'h': i})}", '{escaping off}', '{parsing on}',
    ];

    public static function waysToSave(): iterable
    {
        yield 'clean' => [self::SAMPLE];
        yield 'BOM and CRLF' => ["\u{FEFF}" . str_replace("\n", "\r\n", self::SAMPLE)];
    }

    #[DataProvider('waysToSave')]
    public function testEveryNodeHasItsLine(string $template): void
    {
        $source = (new Reference())->source($template);
        $list = static fn(string $kind, \Closure $show) => implode(', ', array_map($show, $source->nodes($kind)));
        $keyed = array_filter($source->nodes(Text::class), static fn($text) => $text->key !== null);

        self::assertSame(
            'f:comment 3 , f:if 6 , a:is 6 f:if, f:render 7 f:if, f:count 9 f:render, f:runs 10 , f:first 13 f:second, f:second 14 ',
            $list(ViewHelperCall::class, static fn($call) => "$call->name $call->line {$call->parent()?->name}"),
        );
        self::assertSame(
            'shape 5, kind.{sub} 7, sub 7, width 9, title 12, count 14',
            $list(Variable::class, static fn($variable) => "$variable->path $variable->line"),
        );
        self::assertSame(
            'a Acme\ViewHelpers 1, svg  2',
            $list(NamespaceDeclaration::class, static fn($each) => "{$each->import->prefix} {$each->import->phpNamespace} $each->line"),
        );
        self::assertEquals(
            [new Text(':-(', 6, 'mood'), new Text('Card/', 7, 'partial', true), new Text('EXT:a/b.svg', 8, 'icon'), new Text('1', 13, 'n')],
            array_values($keyed),
        );
        self::assertStringNotContainsString('hidden', $list(Text::class, static fn($text) => $text->value));
        self::assertSame('3-4 , 10-11 1', $list(Comment::class, static fn($each) => "$each->line-{$each->lastLine()} $each->followsCode"));
        self::assertEquals([new Unbreakable(7, 9), new Unbreakable(12, 14)], $source->nodes(Unbreakable::class));
        self::assertSame(['partial' => 7, 'arguments' => 8], array_column($source->nodes(ViewHelperCall::class)[3]->arguments, 'line', 'name'));
    }

    public function testItGoesOnAfterTagsThatDoNotMatch(): void
    {
        $source = (new Reference())->source("<f:a>\n<f:b>\n</f:a>\n</f:c>\n<f:d>{e}");

        self::assertEquals(
            [new SyntaxError('<f:b> is never closed.', 2), new SyntaxError('</f:c> closes nothing.', 4), new SyntaxError('<f:d> is never closed.', 5)],
            $source->nodes(SyntaxError::class),
        );
        self::assertSame(['f:a', 'f:b', 'f:d'], array_column($source->nodes(ViewHelperCall::class), 'name'));
    }

    public function testCoresTemplatesGiveTheTreeThatFluidGives(): void
    {
        $reference = new Reference();
        $files = self::coresTemplates();
        foreach ($files as $file) {
            $template = file_get_contents($file);
            self::assertSame($reference->fluids($template), $reference->ours($template), $file);
            self::assertCallsStandOnTheirLines($reference, $template);
        }
        self::assertGreaterThan(100, count($files));
    }

    public function testSpoiltTemplatesGiveTheTreeThatFluidGives(): void
    {
        $reference = new Reference();
        $random = new Randomizer(new Mt19937(15));
        $templates = array_values(array_filter(array_map(file_get_contents(...), self::coresTemplates()), static fn($text) => strlen($text) < 2000));
        for ($round = 0; $round < 2000; $round++) {
            $template = $round % 4 === 0 ? self::SAMPLE : $templates[$random->getInt(0, count($templates) - 1)];
            for ($slips = $random->getInt(1, 3); $slips > 0; $slips--) {
                $slip = self::SLIPS[$random->getInt(0, count(self::SLIPS) - 1)];
                $template = substr_replace($template, $slip, $random->getInt(0, strlen($template)), $random->getInt(0, 2));
            }
            self::assertSame($reference->fluids($template), $reference->ours($template), $template);
            self::assertCallsStandOnTheirLines($reference, $template);
        }
    }

    private static function assertCallsStandOnTheirLines(Reference $reference, string $template): void
    {
        // What Fluid takes out first may stand in the middle of a name.
        $joined = preg_replace('/\{(namespace|escaping|parsing) [\w*]+}|<!\[CDATA\[.*?]]>/', '', $template);
        $lines = array_map(static fn($a, $b) => "$a $b", explode("\n", $template), explode("\n", $joined));
        $isMisplaced = static fn($call) => !str_contains($lines[$call->line - 1], explode(':', $call->name)[1]) && $call->name !== 'f:comment';
        $misplaced = array_filter($reference->source($template)->nodes(ViewHelperCall::class), $isMisplaced);

        self::assertSame([], array_column($misplaced, 'name', 'line'), $template);
    }

    private static function coresTemplates(): array
    {
        $files = Files::below(dirname(realpath(InstalledVersions::getInstallPath('typo3/cms-core'))), '/\.html$/D');
        sort($files);

        return array_values(preg_grep('#/Resources/Private/#', $files));
    }
}
