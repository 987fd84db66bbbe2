<?php

declare(strict_types=1);

namespace DevMcp\Check\Site;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Site\Sites;

/**
 * @internal
 */
final readonly class SiteLanguages implements Check
{
    public function __construct(private Sites $sites) {}

    public function name(): string
    {
        return 'routes';
    }

    public function run(Scope $scope): iterable
    {
        $bases = [];
        foreach ($this->sites->all() as $identifier => $site) {
            $file = $scope->file($this->sites->file($site));
            foreach ($site->getAllLanguages() as $id => $language) {
                $at = $file->matches("/languageId: *['\"]?$id\\b/")->key() ?? $file->name;
                $other = $language->isEnabled() ? $bases[rtrim((string) $language->getBase(), '/')] ??= "$id of $identifier" : "$id of $identifier";
                if ($other !== "$id of $identifier") {
                    yield Finding::error('site-language', $at, "The language $id has the base {$language->getBase()}, as has the language $other. Only one can be reached.", 'Give each its own base.');
                }
                foreach (array_diff($language->getFallbackLanguageIds(), array_keys($site->getAllLanguages())) as $fallback) {
                    yield Finding::warning('site-language', $at, "The language $id falls back to $fallback, which the site does not have.", 'Correct its fallbacks.');
                }
            }
        }
    }
}
