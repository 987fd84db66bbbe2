<?php

declare(strict_types=1);

namespace DevMcp\Check\Ignore;

use DevMcp\Check\Finding;
use DevMcp\Context\Location;

/**
 * An entry of the project's file: a code, a path, or a code within a path.
 *
 * @internal
 */
final readonly class PathDirective implements Directive
{
    private const WILDCARDS = ['\*\*/' => '(?:.*/)?', '\*\*' => '.*', '\*' => '[^/]*'];

    private ?string $pattern;

    /** @param string|null $path a file, folder, table or record, with `*` for a part of a name and `**` for folders */
    public function __construct(private ?string $code, ?string $path, private Location $at)
    {
        $this->pattern = $path === null ? null : self::patternOf($path);
    }

    public function code(): ?string
    {
        return $this->code;
    }

    public function location(): Location
    {
        return $this->at;
    }

    public function covers(Finding $finding): bool
    {
        return $this->pattern === null || preg_match($this->pattern, $finding->at->name ?? '') === 1;
    }

    public function reachesBeyondItsFile(): bool
    {
        return true;
    }

    private static function patternOf(string $path): string
    {
        $plain = (string) preg_replace('#^\.?/|/$#', '', strtr($path, '\\', '/'));

        return '#^/?' . strtr(preg_quote($plain, '#'), self::WILDCARDS) . '(?:[/:]|$)#D';
    }
}
