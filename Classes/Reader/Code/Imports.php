<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * The namespace and the imports of a PHP file.
 *
 * @internal
 */
#[Exclude]
final readonly class Imports
{
    /** @param array<string, string> $aliases by their name in lower case */
    private function __construct(private string $namespace, private array $aliases) {}

    public static function in(string $code): self
    {
        // Further down, "use" takes in a trait.
        $head = (preg_split('/^\s*(?:#\[.*\]\s*)?(?:(?:final|abstract|readonly)\s+)*(?:class|trait|enum)\s/m', $code, 2) ?: [''])[0];
        preg_match_all('/(?:^|;|<\?php)\s*\Kuse\s+(?!function\b|const\b)(?:([\w\\\\]+)\{)?([^;}]+)(?=\}?\s*;)/mi', $head, $statements, PREG_SET_ORDER);
        $aliases = [];
        foreach ($statements as [, $prefix, $list]) {
            preg_match_all('/(?:^|,)\s*([\w\\\\]*?(\w+))(?:\s+as\s+(\w+))?\s*(?=,|$)/i', $list, $imports, PREG_SET_ORDER);
            foreach ($imports as $import) {
                $aliases[strtolower($import[3] ?? $import[2])] = ltrim($prefix . $import[1], '\\');
            }
        }

        return new self(preg_match('/(?:^|;|<\?php)\s*namespace\s+([\w\\\\]+)\s*[;{]/m', $head, $declared) === 1 ? "$declared[1]\\" : '', $aliases);
    }

    public function resolve(string $name): string
    {
        $first = strtolower(explode('\\', $name)[0]);

        return $first === '' ? substr($name, 1) : (isset($this->aliases[$first]) ? $this->aliases[$first] . substr($name, strlen($first)) : $this->namespace . $name);
    }
}
