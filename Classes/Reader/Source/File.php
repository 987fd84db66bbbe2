<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source;

use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Code\Comments;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * A source file, or a record's field that holds source.
 *
 * @internal
 */
#[Exclude]
final class File
{
    private const KINDS = ['yml' => 'yaml', 'xlf' => 'xml', 'tsconfig' => 'typoscript', 'php' => 'php', 'yaml' => 'yaml', 'xml' => 'xml', 'typoscript' => 'typoscript'];

    private ?string $code = null;

    /** @param string $path absolute; empty for a record */
    public function __construct(public readonly string $path, public readonly string $name, public readonly string $kind, private ?string $text = null) {}

    /** "html" stands for a Fluid template of any format. Null for a file that no check reads. */
    public static function kindOf(string $path): ?string
    {
        $extension = strtolower(pathinfo($path, PATHINFO_EXTENSION));
        $isInViews = preg_match('#/(templates|partials|layouts)/|\.fluid\.#i', $path) === 1 && in_array($extension, ['html', 'txt', 'xml', 'json'], true);

        return ($isInViews || ($extension === 'html' && str_contains($path, '/Resources/Private/'))) && !str_contains($path, '/Resources/Public/') ? 'html' : self::KINDS[$extension] ?? null;
    }

    public function text(): string
    {
        return $this->text ??= (string) @file_get_contents($this->path);
    }

    /** Without comments, and without a BOM. */
    public function code(): string
    {
        return $this->code ??= Comments::blank((string) preg_replace('/^\xEF\xBB\xBF/', '', $this->text()), $this->kind);
    }

    public function at(?int $line): string
    {
        return $line === null ? $this->name : "$this->name:$line";
    }

    /** The first line that holds the text as a whole word, or else the file. */
    public function placeOf(string $text): string
    {
        foreach ($this->matches('/(?<![\w-])' . preg_quote($text, '/') . '(?![\w-])/') as $at => $match) {
            return $at;
        }

        return $this->name;
    }

    /** @return \Generator<string, array<string>> the groups of each match in the code, by its place */
    public function matches(string $pattern): \Generator
    {
        preg_match_all($pattern, $this->code(), $matches, PREG_SET_ORDER | PREG_OFFSET_CAPTURE);
        [$line, $counted] = [1, 0];
        foreach ($matches as $match) {
            $line += substr_count($this->code(), "\n", $counted, $match[0][1] - $counted);
            $counted = $match[0][1];
            yield $this->at($line) => array_map(static fn(array $group): string => $group[0], $match);
        }
    }

    /** Code that asks what is installed may name what is not. */
    public function isGuarded(): bool
    {
        return preg_match('/\b(isLoaded|isPackageActive|(class|interface|file|method)_exists|getMajorVersion|version_compare|Typo3Version)\b|typo3\.(version|branch)/', $this->code()) === 1;
    }

    /** A template for an optional extension, which may never be rendered here. */
    public function importsAbsentViewHelpers(): bool
    {
        foreach ($this->matches('~xmlns:\w+=["\']http://typo3\.org/ns/([\w/]+)~') as [, $namespace]) {
            if (ClassLocator::folder(strtr("$namespace/Any", '/', '\\')) === null) {
                return true;
            }
        }

        return false;
    }
}
