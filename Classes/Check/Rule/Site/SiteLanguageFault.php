<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Site;

use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Context\Location;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\Site\YamlPlaces;
use TYPO3\CMS\Core\Site\Entity\Site;

/**
 * @internal
 */
final readonly class SiteLanguageFault implements ProjectRule
{
    public function __construct(private Sites $sites, private YamlPlaces $places) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'site-language',
            group: Group::Routes,
            level: Level::Error,
            summary: 'Two site languages have the same base, or a language falls back to one that its site does not'
                . ' have.',
            reason: 'Of two languages with one base, visitors can reach only one. A fallback to an unknown language'
                . ' has no effect.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        yield from $this->sharedBases();
        foreach ($this->sites->all() as $site) {
            yield from $this->unknownFallbacks($site);
        }
    }

    /** @return iterable<Problem> */
    private function sharedBases(): iterable
    {
        $owners = [];
        foreach ($this->sites->all() as $identifier => $site) {
            // Only the enabled languages take part in routing.
            foreach ($site->getLanguages() as $id => $language) {
                $base = rtrim((string) $language->getBase(), '/');
                if (!isset($owners[$base])) {
                    $owners[$base] = "$id of $identifier";
                    continue;
                }
                yield new Problem(
                    $this->locate($site, $id),
                    "The language $id has the base {$language->getBase()}, as has the language $owners[$base]."
                        . ' Only one can be reached.',
                    'Give each its own base.',
                );
            }
        }
    }

    /** @return iterable<Problem> */
    private function unknownFallbacks(Site $site): iterable
    {
        $languages = $site->getAllLanguages();
        foreach ($languages as $id => $language) {
            foreach (array_diff($language->getFallbackLanguageIds(), array_keys($languages)) as $fallback) {
                yield new Problem(
                    $this->locate($site, $id),
                    "The language $id falls back to $fallback, which the site does not have.",
                    'Fall back only to these: ' . implode(', ', array_diff(array_keys($languages), [$id])),
                    isSoftened: true,
                );
            }
        }
    }

    private function locate(Site $site, int $id): Location
    {
        return $this->places->in($this->sites->locate($site)->name)->ofValue('languages.*.languageId', (string) $id);
    }
}
