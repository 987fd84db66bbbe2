<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

/**
 * How TYPO3 finds labels. A resource is an `EXT:` path or, since TYPO3 14, a translation domain.
 *
 * @internal
 */
interface LabelSystem
{
    /** Whether this TYPO3 would take the name for a domain. It need not exist. */
    public function isDomain(string $name): bool;

    /** @return array<string, string> by the `EXT:` path of the file that each stands for */
    public function domainsOf(string $extension): array;

    /** The `EXT:` path of the file in which a key is looked up if only the extension is named. */
    public function defaultFileOf(string $extension): string;

    /**
     * The labels in the default language, with overrides applied. What was loaded before has no bearing on them.
     *
     * @return array<string, mixed> by key; none if there is no such resource
     */
    public function labelsOf(string $resource): array;

    /**
     * @param string $file an `EXT:` path
     * @param string $language a code such as de, or "default"
     * @return list<string> the files that override its labels, as they are configured; the last one wins
     */
    public function overridesOf(string $file, string $language): array;
}
