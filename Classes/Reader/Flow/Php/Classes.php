<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Php;

use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Source\Sources;
use PhpParser\Node\Stmt;
use PhpParser\Node\UseItem;

/**
 * Reads classes from their syntax trees. None is loaded, since loading a broken class ends the process.
 *
 * @internal
 */
final class Classes
{
    /** @var array<string, ClassCode|null> */
    private array $found = [];

    /** @var array<string, array<string, ClassCode|null>> */
    private array $lineages = [];

    public function __construct(private readonly Sources $sources) {}

    /** The class that TYPO3 makes when it is asked for this one. */
    public static function replacementOf(string $class): string
    {
        return ltrim($GLOBALS['TYPO3_CONF_VARS']['SYS']['Objects'][$class]['className'] ?? $class, '\\');
    }

    public function find(string $class): ?ClassCode
    {
        if (!array_key_exists($class, $this->found)) {
            $file = ClassLocator::file($class);
            $this->found[$class] = $file === null ? null : $this->inFile($file);
        }

        return $this->found[$class];
    }

    /** The first class of a file. */
    public function inFile(string $file): ?ClassCode
    {
        $source = $this->sources->file($file);
        $imports = [];
        foreach ($source->nodes(UseItem::class) as $use) {
            $imports[$use->getAlias()->toLowerString()] = $use->name->toString();
        }
        foreach ($source->nodes(Stmt\ClassLike::class) as $node) {
            if (isset($node->namespacedName)) {
                return new ClassCode($node->namespacedName->toString(), $source->location, $node, $imports);
            }
        }

        return null;
    }

    /** @return array<string, ClassCode|null> the class and its ancestors, nearest first; null without a file */
    public function lineage(string $class): array
    {
        if (!isset($this->lineages[$class])) {
            // This entry also ends a ring of classes that extend each other.
            $this->lineages[$class] = [$class => $this->find($class)];
            foreach ($this->find($class)?->ancestors() ?? [] as $ancestor) {
                $this->lineages[$class] += $this->lineage($ancestor);
            }
        }

        return $this->lineages[$class];
    }

    public function isA(string $class, string $ancestor): bool
    {
        return array_key_exists($ancestor, $this->lineage($class));
    }

    public function method(string $class, string $name): ?Method
    {
        foreach (array_filter($this->lineage($class)) as $code) {
            $node = $code->node->getMethod($name);
            if ($node !== null) {
                return new Method($code, $node);
            }
        }

        return null;
    }
}
