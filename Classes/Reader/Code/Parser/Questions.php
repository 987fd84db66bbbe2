<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Parser;

use PhpParser\Node;
use PhpParser\Node\Expr;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Tells whether an expression depends on what is installed. It knows the variables of one function.
 *
 * @internal
 */
#[Exclude]
final class Questions
{
    /** Functions and methods, in lower case. */
    private const FOR_PRESENCE = [
        'class_exists', 'interface_exists', 'trait_exists', 'enum_exists', 'method_exists', 'function_exists',
        'file_exists', 'is_file', 'isloaded', 'ispackageactive', 'ispackageavailable', 'hasdefinition',
    ];

    /** Functions, methods, classes, constants and variables, in lower case. */
    private const FOR_A_VERSION = [
        'version_compare', 'installedversions', 'versionnumberutility', 'getextensionversion', 'php_version',
        'php_version_id',
    ];

    /** Projects wrap the question for a version in names of their own, such as isV12() or $typo3Version. */
    private const NAMES_A_VERSION = '/(typo3|core|major)_?(version|branch)|^is\w*(v|version|typo3)_?\d\d/i';

    /** @var array<string, bool> by the name of a variable */
    private array $holdsAnswer = [];

    public function __construct(private readonly bool $forVersionsOnly = false) {}

    /** For another function, which does not see the variables of this one. */
    public function withoutVariables(): self
    {
        return new self($this->forVersionsOnly);
    }

    public function noteAssignment(Expr\Assign $assignment): void
    {
        if ($assignment->var instanceof Expr\Variable && is_string($assignment->var->name)) {
            $this->holdsAnswer[$assignment->var->name] = $this->areAskedIn($assignment->expr);
        }
    }

    public function areAskedIn(?Node $node): bool
    {
        if ($node instanceof Expr\Variable && is_string($node->name)) {
            return ($this->holdsAnswer[$node->name] ?? $node->name === 'version') || $this->isAsking($node->name);
        }
        if (self::asksForAnyFile($node)) {
            return false;
        }
        if ($node instanceof Node\Name) {
            return $this->isAsking($node->getLast());
        }
        if ($node instanceof Node\Identifier) {
            return $this->isAsking($node->name);
        }
        foreach (self::operandsOf($node) as $operand) {
            if ($this->areAskedIn($operand)) {
                return true;
            }
        }

        return false;
    }

    /** A file whose name is a mere variable is more likely an upload than a part of a package. */
    private static function asksForAnyFile(?Node $node): bool
    {
        return $node instanceof Expr\FuncCall
            && $node->name instanceof Node\Name
            && in_array($node->name->toLowerString(), ['file_exists', 'is_file'], true)
            && ($node->args[0]->value ?? null) instanceof Expr\Variable;
    }

    private function isAsking(string $name): bool
    {
        $name = strtolower($name);
        if (in_array($name, self::FOR_PRESENCE, true)) {
            return !$this->forVersionsOnly;
        }

        return in_array($name, self::FOR_A_VERSION, true) || preg_match(self::NAMES_A_VERSION, $name) === 1;
    }

    /** @return array<Node> none for what may hold a question without being its answer, such as a closure */
    private static function operandsOf(?Node $node): array
    {
        return match (true) {
            $node instanceof Expr\BinaryOp => [$node->left, $node->right],
            $node instanceof Expr\BooleanNot,
            $node instanceof Expr\Cast,
            $node instanceof Expr\ErrorSuppress,
            $node instanceof Expr\Assign => [$node->expr],
            $node instanceof Expr\FuncCall => [$node->name, ...$node->args],
            $node instanceof Expr\StaticCall => [$node->class, $node->name, ...$node->args],
            $node instanceof Expr\MethodCall,
            $node instanceof Expr\NullsafeMethodCall => [$node->var, $node->name],
            $node instanceof Expr\New_,
            $node instanceof Expr\ClassConstFetch => [$node->class],
            $node instanceof Expr\PropertyFetch,
            $node instanceof Expr\StaticPropertyFetch,
            $node instanceof Expr\ConstFetch => [$node->name],
            $node instanceof Expr\ArrayDimFetch => [$node->var],
            $node instanceof Node\Arg => [$node->value],
            default => [],
        };
    }
}
