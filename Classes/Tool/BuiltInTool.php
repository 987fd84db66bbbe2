<?php

declare(strict_types=1);

namespace DevMcp\Tool;

use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Context\Installation;

/**
 * A tool that declares itself and leaves the work to a reader. The declaration is static, so that the tool
 * can be listed while TYPO3 is down.
 *
 * @internal
 */
abstract readonly class BuiltInTool implements ToolInterface
{
    abstract public static function definition(): Definition;

    /**
     * @return array<string, mixed> null stands for a field that does not apply
     * @throws Miss
     */
    abstract protected function answer(Arguments $arguments): array;

    public static function isOffered(Installation $installation): bool
    {
        return true;
    }

    /**
     * Does the work of an earlier call while nobody waits, if the definition says that it is kept.
     *
     * @param array<string, mixed> $arguments
     */
    public function prepare(array $arguments): void
    {
        $this->execute($arguments);
    }

    /**
     * Made once, in the template, since a child pays for each page of memory that it touches.
     */
    final public static function declared(): Definition
    {
        static $definitions = [];
        return $definitions[static::class] ??= static::definition();
    }

    final public function getName(): string
    {
        return static::declared()->name;
    }

    final public function getDescription(): string
    {
        return static::declared()->description;
    }

    final public function getInputSchema(): array
    {
        return static::declared()->inputSchema();
    }

    final public function isReadOnly(): bool
    {
        return static::declared()->readOnly;
    }

    /**
     * @return array<string, mixed>
     */
    final public function execute(array $arguments): array
    {
        $definition = static::declared();
        try {
            $answer = $this->answer(new Arguments($arguments));
            if ($definition->canMiss) {
                $answer = ['found' => true, ...$answer];
            }
        } catch (Miss $miss) {
            $answer = self::answerTo($miss);
        }
        $isMiss = ($answer['found'] ?? true) === false;
        $result = [];
        foreach ($answer as $name => $value) {
            // A configured value may well be null.
            if ($value !== null || ($definition->fields[$name]->kind === 'any' && !$isMiss)) {
                $result[$name] = self::plain($value);
            }
        }

        return $result + ['source' => $definition->source->value];
    }

    /** @return array<string, mixed> */
    private static function answerTo(Miss $miss): array
    {
        $empty = array_map(static fn(Field $field): mixed => $field->whenEmpty(), static::declared()->fields);
        $head = ['found' => false, 'message' => $miss->getMessage()];

        return $head + $miss->fields + ['nearest' => $miss->nearest] + $empty;
    }

    /** Listeners get arrays, as from any other tool. Only a map that JSON would take for a list stays an object. */
    private static function plain(mixed $value): mixed
    {
        if ($value instanceof \JsonSerializable) {
            return $value->jsonSerialize();
        }

        return is_object($value) && !array_is_list((array) $value) ? (array) $value : $value;
    }
}
