<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Site;

use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\Site\YamlPlaces;

/**
 * @internal
 */
final readonly class SiteKey implements ProjectRule
{
    /** Core's shorter keys are not here, since too many words are near them. */
    private const KEYS = [
        'rootPageId',
        'baseVariants',
        'languages',
        'dependencies',
        'errorHandling',
        'routeEnhancers',
        'imports',
        'settings',
        'websiteTitle',
    ];

    /** Extensions add keys of their own, so only a near miss is reported. */
    private const MOST_WRONG_LETTERS = 3;

    public function __construct(private Sites $sites, private YamlPlaces $places) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'site-key',
            group: Group::Sets,
            level: Level::Warning,
            summary: "A top-level key of a site's config.yaml looks like a misspelling of one that TYPO3 reads.",
            reason: 'TYPO3 ignores keys that it does not know, so all that stands below the key has no effect.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        foreach ($this->sites->all() as $site) {
            foreach (array_diff(array_keys($site->getRawConfiguration()), self::KEYS) as $key) {
                $meant = self::meantBy((string) $key);
                if ($meant === null) {
                    continue;
                }
                $at = $this->places->in($this->sites->locate($site)->name)->ofKey((string) $key);
                yield new Problem($at, "TYPO3 ignores the key $key.", "Did you mean $meant?");
            }
        }
    }

    private static function meantBy(string $key): ?string
    {
        foreach (self::KEYS as $known) {
            if (levenshtein(strtolower($known), strtolower($key)) <= self::MOST_WRONG_LETTERS) {
                return $known;
            }
        }

        return null;
    }
}
