<?php

declare(strict_types=1);

namespace DevMcp\Tool\Site;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Paging;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Site\SetReader;
use DevMcp\Reader\Site\Sites;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class SiteSetsTool extends BuiltInTool
{
    public function __construct(private SetReader $reader, private Sites $sites, private SiteCache $siteCache) {}

    public static function definition(): Definition
    {
        return new Definition(
            'site_sets',
            "Site sets and settings: all sets, one set's definitions, or a site's sets in order with each setting's value and who set it.",
            [
                'set' => Argument::text(),
                'site' => Argument::text(),
                'includeSettings' => Argument::flag('With site: also the settings that keep their default'),
                'search' => Argument::text("Part of a setting's key"),
                'offset' => Argument::offset(),
            ],
            [
                'set' => Field::text('The set asked for.'),
                'site' => Field::text('The site asked for. Settings without `set` or `site` are those of the first site.'),
                'label' => Field::text("The set's label."),
                'folder' => Field::text('Where the set lies.'),
                'invalidSets' => Field::table('Sets that TYPO3 leaves out, with the reason.'),
                'problems' => Field::table('Sets that a site lists in vain, values that no set defines, and values of the wrong type.'),
                'sets' => Field::table('In the order of their dependencies.'),
                'definitions' => Field::table("The set's settings with type and default."),
                'settings' => Field::table('For a site: effective value, default, and who set it where. For a set alone: the values that it sets.'),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        [$set, $site, $search] = [$arguments->text('set'), $arguments->text('site'), $arguments->text('search')];
        $withDefaults = $arguments->flag('includeSettings') || $search !== null;
        $site ??= $set === null && $withDefaults ? $this->sites->first()?->getIdentifier() : null;
        $answer = $set === null ? [] : $this->reader->set($set);
        if ($site !== null) {
            $ofSite = $this->reader->site($this->sites->named($site), $withDefaults || $set !== null);
            $keys = array_column(($answer['definitions'] ?? null)->rows ?? [], 0);
            $answer = $set === null ? $ofSite : ['site' => $ofSite['site'], 'settings' => $ofSite['settings']->where(static fn(array $row): bool => in_array($row[0], $keys, true))] + $answer;
        }
        $answer = $answer ?: $this->reader->overview();
        if ($search !== null) {
            unset($answer['sets']);
            foreach (array_intersect(['definitions', 'settings'], array_keys($answer)) as $field) {
                $answer[$field] = $answer[$field]->where(static fn(array $row): bool => $arguments->occursIn('search', $row[0]));
            }
        }
        $answer['staleCache'] = $this->siteCache->warning(SiteCache::SETS, SiteCache::SITES, SiteCache::SETTINGS);
        return Paging::fit($answer, ['invalidSets', 'problems', 'sets', 'definitions', 'settings'], $arguments);
    }
}
