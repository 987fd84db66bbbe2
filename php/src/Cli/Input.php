<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Cli;

use DevMcp\Runtime\Failure;

/**
 * The words of a command line. Symfony's console is not used, since it may not be there.
 *
 * @internal
 */
final readonly class Input
{
    private const SCOPES = ['reference', 'content', 'write', 'system'];

    /**
     * @param list<string> $arguments
     * @param array<string, list<string|true>> $options
     */
    private function __construct(public string $command, public array $arguments, private array $options) {}

    /**
     * @param list<string> $words
     */
    public static function parse(array $words): self
    {
        $arguments = $options = [];
        foreach ($words as $word) {
            if (preg_match('/^--?([a-z][a-z-]*)(?:=(.*))?$/s', $word, $match) === 1) {
                $options[$match[1]][] = $match[2] ?? true;
            } else {
                $arguments[] = $word;
            }
        }
        return new self(array_shift($arguments) ?? 'help', $arguments, $options);
    }

    /**
     * @param list<string> $options
     */
    public function allow(int $mostArguments, array $options = []): void
    {
        $seeHelp = "See: devmcp $this->command --help";
        foreach (array_diff(array_keys($this->options), [...$options, 'project']) as $unknown) {
            throw new Failure("`$this->command` has no option --$unknown. $seeHelp");
        }
        if (count($this->arguments) > $mostArguments) {
            $extra = $this->arguments[$mostArguments];

            throw new Failure("`$this->command` does not take \"$extra\". Put JSON in single quotes. $seeHelp");
        }
    }

    /** @return list<string>|null null if the option is not given */
    public function scopes(): ?array
    {
        $given = strtolower(implode(',', $this->values('scopes')));
        $scopes = preg_split('/[\s,]+/', $given, flags: PREG_SPLIT_NO_EMPTY) ?: [];
        if ($this->has('scopes') && ($scopes === [] || array_diff($scopes, self::SCOPES) !== [])) {
            throw new Failure('--scopes takes some of ' . implode(',', self::SCOPES) . '.');
        }

        return $scopes ?: null;
    }

    public function has(string $option): bool
    {
        return isset($this->options[$option]);
    }

    /** For an option that may also stand alone. */
    public function optionalValue(string $option): ?string
    {
        return array_slice(array_filter($this->options[$option] ?? [], is_string(...)), -1)[0] ?? null;
    }

    public function value(string $option): ?string
    {
        return array_slice($this->values($option), -1)[0] ?? null;
    }

    /**
     * @return list<string>
     */
    public function values(string $option): array
    {
        $values = [];
        foreach ($this->options[$option] ?? [] as $value) {
            if ($value === true) {
                throw new Failure("--$option needs a value: --$option=…");
            }
            $values[] = $value;
        }

        return $values;
    }
}
