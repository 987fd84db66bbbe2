<?php

declare(strict_types=1);

namespace DevMcp\Context;

use DevMcp\Runtime\Native\Core;
use Symfony\Component\Yaml\Exception\ParseException;

/**
 * An error with the place in the project that is most likely to blame.
 *
 * @internal
 */
final readonly class Fault
{
    private const FATAL = E_ERROR | E_PARSE | E_CORE_ERROR | E_COMPILE_ERROR | E_USER_ERROR | E_RECOVERABLE_ERROR;

    private function __construct(public string $message, public ?string $file = null, public ?int $line = null) {}

    public static function of(\Throwable $error): self
    {
        $chain = [];
        for ($cause = $error; $cause !== null; $cause = $cause->getPrevious()) {
            array_unshift($chain, $cause);
        }
        // The YAML parser knows the line, and only the exception around its own may know the file.
        $yamlLine = $chain[0] instanceof ParseException && $chain[0]->getParsedLine() > 0 ? $chain[0]->getParsedLine() : null;
        foreach ([BrokenFlexForms::behind(...), self::namedPlaces(...), self::frames(...)] as $places) {
            foreach ($chain as $cause) {
                foreach ($places($cause) as [$file, $line]) {
                    if (!Installation::current()->isThirdParty($file)) {
                        return self::at($error->getMessage(), $file, $line ?? $yamlLine);
                    }
                }
            }
        }
        return self::at($error->getMessage(), $chain[0]->getFile(), $chain[0]->getLine());
    }

    /**
     * For a shutdown function: why PHP is ending.
     */
    public static function ofShutdown(): self
    {
        // Or there would be no memory to report that there is none.
        ini_set('memory_limit', '-1');
        $error = error_get_last();
        return $error !== null && ($error['type'] & self::FATAL) !== 0
            ? self::at($error['message'], $error['file'], $error['line'])
            : new self('The code called exit() or die().');
    }

    public static function plain(string $message): self
    {
        return new self($message);
    }

    public function describe(): string
    {
        return $this->file === null ? $this->message : "$this->message\nat {$this->place()}";
    }

    public function place(): ?string
    {
        return $this->line === null ? $this->file : "$this->file:$this->line";
    }

    private static function at(string $message, string $file, ?int $line): self
    {
        $installation = Installation::current();
        return new self(Core::shorten($installation->project->relative($message), 100_000), $installation->relative($file), $line);
    }

    /**
     * @return iterable<array{string, ?int}> most telling first
     */
    private static function namedPlaces(\Throwable $error): iterable
    {
        yield [$error->getFile(), $error->getLine()];
        // The container's errors name a class or a file, and are thrown far from either.
        preg_match_all('/"([^"\n]+)"/', substr($error->getMessage(), 0, 4000), $quoted);
        foreach ($quoted[1] as $name) {
            if (class_exists($name, false)) {
                $class = new \ReflectionClass($name);
                yield from $class->isUserDefined() ? [[(string) $class->getFileName(), ($class->getConstructor() ?? $class)->getStartLine() ?: null]] : [];
            } elseif (str_starts_with($name, '/') && !str_contains($name, "\0") && is_file($name)) {
                yield [(string) realpath($name), null];
            }
        }
    }

    /**
     * @return iterable<array{string, ?int}>
     */
    private static function frames(\Throwable $error): iterable
    {
        foreach ($error->getTrace() as $frame) {
            if (isset($frame['file'])) {
                yield [$frame['file'], $frame['line'] ?? null];
            }
        }
    }
}
