<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Check\Legacy\Finding;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Trace\Write;

/**
 * Overrides that people overlook: by a site's own file or record, and of a constant by a setting.
 *
 * @internal
 */
final class Overrides
{
    /** @return iterable<Finding> */
    public function in(Compiled $setup): iterable
    {
        $isOfSite = static fn(Write $write): bool => preg_match('#(^|/)sites/[^/]+/setup\.typoscript|^sys_template:#', $write->at) === 1;
        foreach ($setup->root->values() as $path => $node) {
            $last = $node->lastWrite();
            $earlier = $last !== null && $isOfSite($last) ? array_filter($node->history, static fn(Write $write): bool => !$isOfSite($write) && $write->value !== null) : [];
            $before = end($earlier);
            if ($before !== false && $before->value !== $node->value && preg_match('/^([A-Z_]{3,}|< .*)$/D', (string) $node->value) === 1) {
                $message = "$path = $node->value overrides the $before->value that the set has at $before->at.";
                yield Finding::warning('typoscript-override', $last?->at, $message, 'Remove this line if the set is to apply. "typo3 setup" leaves such lines behind.');
            }
        }
        foreach ($setup->constants?->root->values() ?? [] as $name => $node) {
            [$constant, $setting] = array_pad(array_slice($node->history, -2), -2, null);
            if ($constant !== null && $setting !== null && str_contains($setting->at, '.yaml') && str_contains($constant->at, '.typoscript') && $constant->value !== $setting->value) {
                yield Finding::warning('typoscript-override', $constant->at, "This value of $name is never used: the setting at $setting->at wins.", 'Set it in a settings.yaml.');
            }
        }
    }
}
