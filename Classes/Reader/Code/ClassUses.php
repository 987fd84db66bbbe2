<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Source;
use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Expr\BinaryOp\Concat;
use PhpParser\Node\Expr\BinaryOp\Identical;
use PhpParser\Node\Expr\BinaryOp\NotIdentical;
use PhpParser\Node\Name\FullyQualified;

/**
 * The classes that code and configuration name.
 *
 * @internal
 */
final class ClassUses
{
    /** A class of at least three parts that is a whole value or a whole part of one, and no word in a sentence. */
    private const IN_TEXT = <<<'PATTERN'
        /(?:^|[=:>'"@-]) [ \t]* \\{0,2}
        (?<class> [A-Z]\w*+ (?:\\{1,2}[A-Z]\w*+){2,} )
        (?: -> (?<method>\w++) )?
        (?= ['"](?![ ]*=>) | [:<] | [ \t\r]*$ )/mx
        PATTERN;

    /** Attributes of newer PHP versions, which older ones ignore. */
    private const NEWER_ATTRIBUTES = ['Override', 'Deprecated', 'NoDiscard', 'DelayedTargetValidation'];

    /** @return list<ClassUse> */
    public static function in(Source $source): array
    {
        if (strtolower(pathinfo($source->path, PATHINFO_EXTENSION)) === 'xlf') {
            return [];
        }
        if ($source->language !== Language::Php) {
            return self::inTexts($source);
        }
        $uses = [...self::inNames($source), ...self::inJoinedNames($source)];
        if (ClassLocator::isInClassesFolder($source)) {
            return $uses;
        }
        foreach (self::inTexts($source) as $use) {
            // Without a method, a class in a PHP string is mostly an old name or an optional one.
            if ($use->method !== null) {
                $uses[] = $use;
            }
        }

        return $uses;
    }

    /** @return list<ClassUse> */
    private static function inNames(Source $source): array
    {
        $noClasses = [];
        foreach ([...$source->nodes(Expr\FuncCall::class), ...$source->nodes(Expr\ConstFetch::class)] as $node) {
            $noClasses[spl_object_id($node->name)] = true;
        }
        $uses = [];
        foreach ($source->nodes(FullyQualified::class) as $name) {
            if (!isset($noClasses[spl_object_id($name)]) && !in_array($name->name, self::NEWER_ATTRIBUTES, true)) {
                $uses[] = new ClassUse($name->name, $name->getStartLine());
            }
        }

        return $uses;
    }

    /** @return list<ClassUse> those written as `Hook::class . '->method'` */
    private static function inJoinedNames(Source $source): array
    {
        $compared = [];
        foreach ([...$source->nodes(Identical::class), ...$source->nodes(NotIdentical::class)] as $comparison) {
            $compared[spl_object_id($comparison->left)] = true;
            $compared[spl_object_id($comparison->right)] = true;
        }
        // In a class, a text with two colons is mostly the name of a key or of a place in a message.
        $operator = ClassLocator::isInClassesFolder($source) ? '->' : '(?:->|::)';
        $continued = [];
        $uses = [];
        // An outer concatenation comes before the one on its left.
        foreach ($source->nodes(Concat::class) as $concat) {
            $continued[spl_object_id($concat->left)] = true;
            $class = ClassNames::namedBy($concat->left instanceof Concat ? $concat->left->right : $concat->left);
            $isCompared = isset($compared[spl_object_id($concat)]);
            if ($class === null || $isCompared || !$concat->right instanceof Node\Scalar\String_) {
                continue;
            }
            $end = isset($continued[spl_object_id($concat)]) ? ':' : '(?::|$)';
            if (preg_match("/^$operator(\\w+)$end/", $concat->right->value, $method) === 1) {
                $uses[] = new ClassUse($class->name, $class->getStartLine(), $method[1]);
            }
        }

        return $uses;
    }

    /** @return list<ClassUse> */
    private static function inTexts(Source $source): array
    {
        $uses = [];
        foreach ($source->nodes(Text::class) as $text) {
            // Only in YAML is a key the name of a class that has to exist: that of a service.
            if (!str_contains($text->value, '\\') || ($text->isKey && $source->language !== Language::Yaml)) {
                continue;
            }
            $isDescription = $source->language === Language::Yaml && str_contains($text->value, '</');
            if ($isDescription) {
                continue;
            }
            preg_match_all(self::IN_TEXT, $text->value, $matches, PREG_SET_ORDER | PREG_OFFSET_CAPTURE);
            foreach ($matches as $match) {
                $isCut = $text->isContinued && $match[0][1] + strlen($match[0][0]) === strlen($text->value);
                if (!$isCut) {
                    $class = str_replace('\\\\', '\\', $match['class'][0]);
                    $uses[] = new ClassUse($class, $text->lineAt($match['class'][1]), $match['method'][0] ?? null);
                }
            }
        }

        return $uses;
    }
}
