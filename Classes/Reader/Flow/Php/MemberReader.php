<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Php;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Files;
use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Flow\Shape\Shape;
use DevMcp\Reader\Source\Sources;
use PhpParser\Node\Stmt;
use Psr\Container\ContainerInterface;

/**
 * Reads the getters and public properties of a class, and of the classes that may stand in for it.
 *
 * @internal
 */
final class MemberReader
{
    /** @var list<string>|null */
    private ?array $modelFiles = null;

    public function __construct(
        private readonly Classes $classes,
        private readonly Types $types,
        private readonly Extensions $extensions,
        private readonly Sources $sources,
    ) {}

    public function read(string $class): ClassMembers
    {
        $lineage = $this->classes->lineage($class) + $this->classes->lineage(Classes::replacementOf($class));
        $isOpen = self::answersToAnyName($lineage);
        foreach ($this->heirsOf($class) as $heir) {
            $lineage += [$heir->name => $heir] + $this->classes->lineage($heir->name);
        }
        $getters = [];
        $properties = [];
        foreach (array_filter($lineage) as $code) {
            $getters += $this->gettersOf($code);
            $properties += $this->propertiesOf($code);
        }
        $names = array_map(strval(...), array_keys($getters));
        $node = $this->classes->find($class)?->node;

        return new ClassMembers(
            $getters + $properties,
            array_combine(array_map(strtolower(...), $names), $names),
            $isOpen || $node instanceof Stmt\Enum_,
            $node instanceof Stmt\Class_ && !$node->isAbstract(),
        );
    }

    /** @param array<string, ClassCode|null> $lineage */
    private static function answersToAnyName(array $lineage): bool
    {
        foreach ($lineage as $name => $code) {
            $isUnread = $code === null && !interface_exists($name, false);
            if ($isUnread || in_array($name, [\ArrayAccess::class, ContainerInterface::class], true)) {
                return true;
            }
        }

        return false;
    }

    /** @return array<string, Shape> */
    private function gettersOf(ClassCode $code): array
    {
        $byPrefix = ['get' => [], 'is' => [], 'has' => []];
        foreach ($code->node->getMethods() as $method) {
            if ($method->isPublic() && preg_match('/^(get|is|has)(\w+)$/', $method->name->name, $parts) === 1) {
                $byPrefix[$parts[1]][lcfirst($parts[2])] = $this->types->ofResult(new Method($code, $method));
            }
        }

        return $byPrefix['get'] + $byPrefix['is'] + $byPrefix['has'];
    }

    /** @return array<string, Shape> */
    private function propertiesOf(ClassCode $code): array
    {
        $names = [];
        foreach ($code->node->getProperties() as $declaration) {
            if ($declaration->isPublic()) {
                array_push($names, ...array_map(strval(...), array_column($declaration->props, 'name')));
            }
        }
        foreach ($code->node->getMethod('__construct')->params ?? [] as $parameter) {
            if ($parameter->flags !== 0 && !$parameter->isProtected() && !$parameter->isPrivate()) {
                $names[] = Types::nameOf($parameter);
            }
        }
        $properties = [];
        foreach ($names as $name) {
            $properties[$name] = $this->types->ofProperty($code->name, $name);
        }

        return $properties;
    }

    /**
     * An object may be of a subclass. Those lie beside the class, or among the models of another extension.
     *
     * @return list<ClassCode>
     */
    private function heirsOf(string $class): array
    {
        $file = ClassLocator::file($class);
        if ($file === null) {
            return [];
        }
        $candidates = Files::glob(dirname($file), '/*.php');
        if (str_contains($class, '\\Model\\')) {
            $candidates = [...$candidates, ...$this->modelFiles()];
        }
        $mention = '/\b(extends|implements)\b[^{;]*\b' . basename($file, '.php') . '\b|' . preg_quote($class) . ' as /';
        $heirs = [];
        foreach (array_unique($candidates) as $candidate) {
            $mayBeHeir = preg_match($mention, $this->sources->file($candidate)->text()) === 1;
            $code = $mayBeHeir ? $this->classes->inFile($candidate) : null;
            if ($code !== null && in_array($class, $code->ancestors(), true)) {
                $heirs[] = $code;
            }
        }

        return $heirs;
    }

    /** @return list<string> */
    private function modelFiles(): array
    {
        return $this->modelFiles ??= [
            ...$this->extensions->files('Classes/Domain/Model/*.php'),
            ...$this->extensions->files('Classes/Domain/Model/*/*.php'),
            ...$this->extensions->files('Classes/Extend*/*.php'),
        ];
    }
}
