<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Bridge\Fluid\FluidEngine;
use DevMcp\Bridge\Major\FluidDialect;
use DevMcp\Reader\Fluid\Node\NamespaceDeclaration;
use DevMcp\Reader\Fluid\Node\Part;
use DevMcp\Reader\Fluid\Node\Setting;
use DevMcp\Reader\Fluid\Node\Template;
use DevMcp\Reader\Fluid\Syntax\HtmlComments;
use DevMcp\Reader\Fluid\Syntax\Nesting;
use DevMcp\Reader\Fluid\Syntax\NodeList;
use DevMcp\Reader\Fluid\Syntax\Preprocessor;
use DevMcp\Reader\Fluid\Syntax\Snippet;
use DevMcp\Reader\Fluid\Syntax\TreeBuilder;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Parser;
use DevMcp\Reader\Source\Source;

/**
 * Reads a template as the installed Fluid does. It gives the tree as a Template, and each Part of it by itself.
 *
 * @internal
 */
final readonly class FluidParser implements Parser
{
    public function __construct(private FluidEngine $engine, private FluidDialect $dialect) {}

    public function language(): Language
    {
        return Language::Fluid;
    }

    public function kinds(): array
    {
        return [
            Template::class,
            Part::class,
            NamespaceDeclaration::class,
            Text::class,
            Comment::class,
            Unbreakable::class,
            SyntaxError::class,
        ];
    }

    public function parse(Source $source): iterable
    {
        $prepared = new Preprocessor((string) preg_replace('/^\xEF\xBB\xBF/', '', $source->text()), $this->dialect);
        $imports = array_column($prepared->declarations, 'import');
        $code = new Snippet($prepared->text);
        $htmlComments = new HtmlComments($prepared->text);
        $builder = new TreeBuilder(
            $this->engine->viewHelpers($imports),
            $this->engine->expressionPatterns(),
            $this->dialect->expressionsInCdata(),
        );
        // With `{parsing off}` all is as if it stood in CDATA.
        $tree = $prepared->isVerbatim
            ? $htmlComments->cut($code, Setting::Cdata)
            : $builder->build($code, new Nesting(Setting::Content, $htmlComments));

        return [
            new Template($tree, $imports),
            ...$prepared->declarations,
            ...NodeList::of($tree),
            ...self::byLine([...$prepared->comments, ...$htmlComments->comments]),
            ...self::byLine([...$prepared->errors, ...$builder->errors]),
            ...$builder->unbreakables,
        ];
    }

    /**
     * @param list<Comment|SyntaxError> $nodes
     * @return list<Comment|SyntaxError>
     */
    private static function byLine(array $nodes): array
    {
        usort($nodes, static fn(Comment|SyntaxError $a, Comment|SyntaxError $b): int => $a->line <=> $b->line);

        return $nodes;
    }
}
