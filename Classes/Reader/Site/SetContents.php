<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Context\Memo;
use DevMcp\Reader\TypoScript\NamedPaths;
use TYPO3\CMS\Core\Site\Set\SetDefinition;
use TYPO3\CMS\Core\Site\Set\SetRegistry;

/**
 * What the TypoScript of each set would define, whether a site uses the set or not.
 *
 * @internal
 */
final readonly class SetContents
{
    public function __construct(private SetRegistry $sets, private NamedPaths $paths, private Memo $memo) {}

    /** @return list<string> the sets that name this path in their own setup */
    public function defining(string $path): array
    {
        $paths = $this->memo->get([self::class], fn(): array => array_map($this->objectsOf(...), $this->sets->getAllSets()));

        return array_map(strval(...), array_keys(array_filter($paths, static fn(array $ofSet): bool => in_array($path, $ofSet, true))));
    }

    /** @return list<string> */
    private function objectsOf(SetDefinition $set): array
    {
        $path = rtrim((string) $set->typoscript, '/') . '/setup.typoscript';

        return array_values(preg_grep('/^[^.]+\.[^.]+$/', $this->paths->inSetupFile($path)) ?: []);
    }
}
