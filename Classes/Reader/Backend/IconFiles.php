<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\Folders;

/**
 * The icons in the files that feed the registry, for the time when TYPO3 is down. An Icons.php is read by its tokens,
 * since it may be what stops the boot, and no library may be there to parse it.
 *
 * @internal
 */
final readonly class IconFiles
{
    public function __construct(private Folders $folders, private Installation $installation) {}

    /** @return array<string, Icon> by identifier */
    public function all(): array
    {
        $icons = $this->ofCore();
        foreach ($this->folders->all() as $folder) {
            foreach ($this->declaredIn("$folder/" . Icons::FILE) as $icon) {
                $icons[$icon->identifier] = $icon;
            }
        }

        return $icons;
    }

    /** @return array<string, Icon> */
    private function ofCore(): array
    {
        $file = $this->installation->project->corePath() . '/Resources/Public/Icons/T3Icons/icons.json';
        $declared = json_decode((string) @file_get_contents($file), true);
        $icons = [];
        foreach (array_keys($declared['icons'] ?? []) as $identifier) {
            $icons[(string) $identifier] = new Icon((string) $identifier, 'core');
        }
        foreach ($declared['aliases'] ?? [] as $identifier => $original) {
            $icons[(string) $identifier] ??= new Icon((string) $identifier, 'core', $original);
        }

        return $icons;
    }

    /** @return iterable<Icon> */
    private function declaredIn(string $file): iterable
    {
        $tokens = self::tokensOf($file);
        // For each bracket that is open, the key whose value it begins.
        $openKeys = [];
        foreach ($tokens as $index => $token) {
            $key = self::keyBefore($tokens, $index);
            if ($token->is(['[', '('])) {
                $openKeys[] = $key;
            } elseif ($token->is([']', ')'])) {
                array_pop($openKeys);
            }
            $identifier = end($openKeys);
            $isSource = $key !== null && in_array(self::textOf($key), ['source', 'sprite'], true);
            if ($isSource && $identifier instanceof \PhpToken && $token->is(T_CONSTANT_ENCAPSED_STRING)) {
                yield new Icon(
                    identifier: self::textOf($identifier),
                    source: self::textOf($token),
                    file: $this->installation->relative($file),
                    line: $identifier->line,
                );
            }
        }
    }

    /** @return list<\PhpToken> without white space, comments and the word `array` */
    private static function tokensOf(string $file): array
    {
        $tokens = @\PhpToken::tokenize((string) @file_get_contents($file));
        $counts = static fn(\PhpToken $token): bool => !$token->isIgnorable() && !$token->is(T_ARRAY);

        return array_values(array_filter($tokens, $counts));
    }

    /** @param list<\PhpToken> $tokens */
    private static function keyBefore(array $tokens, int $index): ?\PhpToken
    {
        if ($index < 2 || !$tokens[$index - 1]->is(T_DOUBLE_ARROW)) {
            return null;
        }

        return $tokens[$index - 2]->is(T_CONSTANT_ENCAPSED_STRING) ? $tokens[$index - 2] : null;
    }

    private static function textOf(\PhpToken $string): string
    {
        return substr($string->text, 1, -1);
    }
}
