<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Parser;

use DevMcp\Reader\Code\Node\ArrayKey;
use DevMcp\Reader\Code\Node\ArrayValue;
use DevMcp\Reader\Code\Node\Tree;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Guard;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Parser;
use DevMcp\Reader\Source\Source;
use PhpParser\ErrorHandler\Collecting;
use PhpParser\Node;
use PhpParser\NodeTraverser;
use PhpParser\NodeVisitor\FindingVisitor;
use PhpParser\NodeVisitor\NameResolver;
use PhpParser\ParserFactory;

/**
 * Gives every node of nikic/php-parser, with the names of classes resolved, and the shared nodes made from them.
 *
 * @internal
 */
final class PhpTreeParser implements Parser
{
    private ?\PhpParser\Parser $parser = null;

    public function language(): Language
    {
        return Language::Php;
    }

    public function kinds(): array
    {
        return [
            Node::class,
            Tree::class,
            Text::class,
            Guard::class,
            Unbreakable::class,
            ArrayKey::class,
            ArrayValue::class,
        ];
    }

    public function parse(Source $source): iterable
    {
        // PhpTokenParser reports syntax errors. Here the rest of such a file is read as far as it can be.
        $errors = new Collecting();
        $this->parser ??= (new ParserFactory())->createForHostVersion();
        $statements = @$this->parser->parse($source->text(), $errors) ?? [];

        $all = new FindingVisitor(static fn(): bool => true);
        $texts = new TextCollector();
        $guards = new GuardCollector();
        $keys = new KeyCollector();
        $statements = (new NodeTraverser(new NameResolver($errors), $all, $texts, $guards, $keys))
            ->traverse($statements);

        return [
            new Tree($statements),
            ...$all->getFoundNodes(),
            ...self::byLine($texts->found),
            ...self::byLine($guards->found),
            ...self::byLine($keys->found),
        ];
    }

    /**
     * @param list<Text|Unbreakable|Guard|ArrayKey|ArrayValue> $nodes
     * @return list<object>
     */
    private static function byLine(array $nodes): array
    {
        usort($nodes, static fn(object $a, object $b): int => $a->line <=> $b->line);

        return $nodes;
    }
}
