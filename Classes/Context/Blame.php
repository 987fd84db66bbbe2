<?php

declare(strict_types=1);

namespace DevMcp\Context;

use Symfony\Component\Yaml\Exception\ParseException;

/**
 * Finds the place in the project behind an exception, which is often thrown far from it.
 *
 * @internal
 */
final class Blame
{
    private const SEARCHED_BYTES = 4000;

    /**
     * Where the first cause was thrown, if nothing points into the project.
     */
    public static function for(\Throwable $error): Location
    {
        $installation = Installation::current();
        $causes = [];
        for ($cause = $error; $cause !== null; $cause = $cause->getPrevious()) {
            array_unshift($causes, $cause);
        }
        $firstCause = $causes[0];
        foreach (self::suspects($causes) as [$file, $line]) {
            if (!$installation->isThirdParty($file)) {
                return $installation->locate($file, $line ?? self::yamlLine($firstCause));
            }
        }

        return $installation->locate($firstCause->getFile(), $firstCause->getLine());
    }

    /**
     * @param list<\Throwable> $causes
     * @return iterable<array{string, ?int}> files with their lines, the most telling first
     */
    private static function suspects(array $causes): iterable
    {
        foreach ($causes as $cause) {
            yield from BrokenFlexForms::behind($cause);
        }
        foreach ($causes as $cause) {
            yield [$cause->getFile(), $cause->getLine()];
            yield from self::quotedIn($cause->getMessage());
        }
        foreach ($causes as $cause) {
            foreach ($cause->getTrace() as $frame) {
                if (isset($frame['file'])) {
                    yield [$frame['file'], $frame['line'] ?? null];
                }
            }
        }
    }

    /**
     * The container's errors name a class or a file, and have no field for either.
     *
     * @return iterable<array{string, ?int}>
     */
    private static function quotedIn(string $message): iterable
    {
        preg_match_all('/"([^"\n]+)"/', substr($message, 0, self::SEARCHED_BYTES), $quoted);
        foreach ($quoted[1] as $name) {
            if (class_exists($name, false)) {
                $class = new \ReflectionClass($name);
                if ($class->isUserDefined()) {
                    $declaration = $class->getConstructor() ?? $class;
                    yield [(string) $class->getFileName(), $declaration->getStartLine() ?: null];
                }
            } elseif (str_starts_with($name, '/') && !str_contains($name, "\0") && is_file($name)) {
                yield [(string) realpath($name), null];
            }
        }
    }

    /**
     * The YAML parser knows the line, and only the exception around its own may know the file.
     */
    private static function yamlLine(\Throwable $cause): ?int
    {
        return $cause instanceof ParseException && $cause->getParsedLine() > 0 ? $cause->getParsedLine() : null;
    }
}
