<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript\Flow;

use DevMcp\Reader\Code\ClassLocator;
use PhpParser\ErrorHandler\Collecting;
use PhpParser\Node\Stmt;
use PhpParser\NodeFinder;
use PhpParser\NodeTraverser;
use PhpParser\NodeVisitor\NameResolver;
use PhpParser\Parser;
use PhpParser\ParserFactory;

/**
 * Parses classes without loading them.
 *
 * @internal
 */
final class ClassCodes
{
    private const MOST_GENERATIONS = 10;

    private ?Parser $parser = null;

    /** @var array<string, Stmt\ClassLike|null> parents and traits, by file */
    private array $inherited = [];

    /** Null if the class, or one that it is built on, cannot be read. */
    public function of(string $class): ?ClassCode
    {
        $code = new ClassCode($class);
        return $this->addTo($code, $class, 0) ? $code : null;
    }

    private function addTo(ClassCode $code, string $class, int $generation): bool
    {
        $file = $generation > self::MOST_GENERATIONS ? null : ClassLocator::file($class);
        $declaration = $file === null ? null : $this->inherited[$file] ?? $this->parse($file);
        if ($file === null || $declaration === null || $declaration instanceof Stmt\Interface_) {
            return false;
        }
        if ($generation > 0) {
            $this->inherited[$file] = $declaration;
        }
        $code->add($declaration, $file);
        $bases = array_merge(...array_column($declaration->getTraitUses(), 'traits'));
        if ($declaration instanceof Stmt\Class_ && $declaration->extends !== null) {
            $bases[] = $declaration->extends;
        }
        foreach ($bases as $base) {
            if (!$this->addTo($code, $base->name, $generation + 1)) {
                return false;
            }
        }
        return true;
    }

    private function parse(string $file): ?Stmt\ClassLike
    {
        $this->parser ??= (new ParserFactory())->createForHostVersion();
        $errors = new Collecting();
        $statements = @$this->parser->parse((string) @file_get_contents($file), $errors) ?? [];
        $statements = (new NodeTraverser(new NameResolver($errors)))->traverse($statements);
        if ($errors->hasErrors()) {
            return null;
        }
        return (new NodeFinder())->findFirstInstanceOf($statements, Stmt\ClassLike::class);
    }
}
