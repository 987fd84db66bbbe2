<?php

declare(strict_types=1);

namespace DevMcp\Context;

use DevMcp\Runtime\Native\Core;

/**
 * An error with the place in the project that is most likely to blame.
 *
 * @internal
 */
final readonly class Fault implements \JsonSerializable
{
    private const FATAL = E_ERROR | E_PARSE | E_CORE_ERROR | E_COMPILE_ERROR | E_USER_ERROR | E_RECOVERABLE_ERROR;
    private const LONGEST_MESSAGE = 100_000;

    public function __construct(public string $message, public ?Location $location = null) {}

    public static function of(\Throwable $error): self
    {
        return self::at($error->getMessage(), Blame::for($error));
    }

    /**
     * For a shutdown function: why PHP is ending.
     */
    public static function ofShutdown(): self
    {
        // Or there would be no memory to report that there is none.
        ini_set('memory_limit', '-1');
        $error = error_get_last();
        if ($error === null || ($error['type'] & self::FATAL) === 0) {
            return new self('The code called exit() or die().');
        }

        return self::at($error['message'], Installation::current()->locate($error['file'], $error['line']));
    }

    /**
     * @param array{message: string, file: ?string, line: ?int} $fields as jsonSerialize() gives them
     */
    public static function fromJson(array $fields): self
    {
        $location = $fields['file'] === null ? null : Location::inFile($fields['file'], $fields['line']);

        return new self($fields['message'], $location);
    }

    public function describe(): string
    {
        return $this->location === null ? $this->message : "$this->message\nat $this->location";
    }

    /**
     * @return array{message: string, file: ?string, line: ?int}
     */
    public function jsonSerialize(): array
    {
        return ['message' => $this->message, 'file' => $this->location?->file(), 'line' => $this->location?->line];
    }

    private static function at(string $message, Location $location): self
    {
        $withShortPaths = Installation::current()->project->relative($message);

        return new self(Core::shorten($withShortPaths, self::LONGEST_MESSAGE), $location);
    }
}
