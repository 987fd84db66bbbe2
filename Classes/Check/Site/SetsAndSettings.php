<?php

declare(strict_types=1);

namespace DevMcp\Check\Site;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Site\SetFolders;
use DevMcp\Reader\Site\SetReader;
use DevMcp\Reader\Site\Sites;

/**
 * @internal
 */
final readonly class SetsAndSettings implements Check
{
    private const SITE_KEYS = ['rootPageId', 'base', 'baseVariants', 'languages', 'dependencies', 'errorHandling', 'routes', 'routeEnhancers', 'imports', 'settings', 'websiteTitle'];

    public function __construct(private SetReader $sets, private Sites $sites, private SetFolders $folders) {}

    public function name(): string
    {
        return 'sets';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($this->sets->invalid() as ['set' => $set, 'reason' => $reason]) {
            $folder = $this->folders->of($set);
            // One without a name has a YAML error, which that check reports.
            if ($set !== '' && $folder !== null) {
                $at = $scope->file("$folder/config.yaml")->placeOf(trim((string) strrchr($reason, ' ')));
                yield Finding::error('set-invalid', $at, "The set $set is invalid, so no site gets it: $reason", 'Correct its definition, or install what it depends on.');
            }
        }
        foreach ($this->sites->all() as $site) {
            $file = $scope->file($this->sites->file($site));
            foreach ($this->sets->problems($site) as ['name' => $name, 'problem' => $problem, 'at' => $at]) {
                yield match (true) {
                    $at === $file->name && str_starts_with($problem, 'This set') => Finding::error('set-missing', $file->placeOf($name), "$name: $problem", 'Correct the name, or install its extension.'),
                    str_starts_with($problem, 'None') => Finding::warning('setting-undefined', $at, "$name: $problem", 'Correct the key, or define it in settings.definitions.yaml.'),
                    default => Finding::error('setting-invalid', $at, "$name: $problem", 'Give a value of that type.'),
                };
            }
            foreach (array_diff(array_keys($site->getRawConfiguration()), self::SITE_KEYS) as $key) {
                foreach (array_filter(self::SITE_KEYS, static fn(string $known): bool => strlen($known) > 6 && levenshtein(strtolower($known), strtolower((string) $key)) <= 3) as $meant) {
                    yield Finding::warning('site-key', $file->placeOf((string) $key), "TYPO3 ignores the key $key.", "Did you mean $meant?");
                }
            }
        }
    }
}
