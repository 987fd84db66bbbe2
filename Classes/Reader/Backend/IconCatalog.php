<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Bridge\Icon\RegisteredIcon;
use DevMcp\Reader\Search\Catalog;
use DevMcp\Reader\Search\Synonyms;
use DevMcp\Reader\Search\Thing;

/**
 * The icons of the registry, or while TYPO3 is down those of the files that feed it.
 *
 * @implements Catalog<Icon>
 *
 * @internal
 */
final readonly class IconCatalog implements Catalog
{
    private const SOURCE_IN_CORE = '~^EXT:core/Resources/Public/Icons/(T3Icons|Flags)/.*~';

    /** @param Icons|null $registry null while TYPO3 is down */
    public function __construct(private IconFiles $files, private ?Icons $registry) {}

    public function itemClass(): string
    {
        return Icon::class;
    }

    public function things(): iterable
    {
        $synonyms = Synonyms::of('icons');
        $icons = $this->registry === null ? $this->files->all() : self::registered($this->registry);
        foreach ($icons as $icon) {
            $name = $icon->identifier;
            // An everyday word that finds an icon need not find each of its aliases too.
            $ofOriginal = explode(' ', $synonyms->for($icon->aliasOf ?? ''));
            $words = implode(' ', array_diff(explode(' ', $synonyms->for($name)), $ofOriginal));

            yield new Thing($icon, [$name], $name, $words, weight: self::weightOf($icon));
        }
    }

    /** @return iterable<Icon> */
    private static function registered(Icons $registry): iterable
    {
        foreach ($registry->all() as $icon) {
            $declaration = $registry->declarationOf($icon->identifier);

            yield new Icon(
                identifier: $icon->identifier,
                source: (string) preg_replace(self::SOURCE_IN_CORE, 'core', (string) $icon->source),
                aliasOf: $icon->aliasOf,
                deprecated: self::deprecationOf($icon),
                file: $declaration?->file(),
                line: $declaration?->line,
                missingOption: $icon->missingOption,
            );
        }
    }

    private static function deprecationOf(RegisteredIcon $icon): ?string
    {
        if (!$icon->isDeprecated) {
            return null;
        }

        return $icon->replacement === null ? 'yes' : "use $icon->replacement";
    }

    /** What is most often meant is an action's icon, under its current name, and a general one before a special one. */
    private static function weightOf(Icon $icon): float
    {
        $weight = 0.95 ** substr_count($icon->identifier, '-');
        if (!str_starts_with($icon->identifier, 'actions-')) {
            $weight *= 0.8;
        }
        if ($icon->aliasOf !== null || $icon->deprecated !== null) {
            $weight *= 0.85;
        }

        return $weight;
    }
}
