<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Site\KnownSets;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Reader\Tca\Labels;
use TYPO3\CMS\Core\Site\Set\SetDefinition;

/**
 * Describes site sets.
 *
 * @internal
 */
final readonly class SetReader
{
    public function __construct(
        private KnownSets $sets,
        private SetFolders $folders,
        private Extensions $extensions,
        private Labels $labels,
        private Installation $installation,
    ) {}

    /** @return list<SetSummary> */
    public function all(): array
    {
        return array_map($this->summary(...), array_values($this->sets->all()));
    }

    /**
     * @param list<string> $names
     * @return list<SetSummary> each after those that it depends on
     */
    public function withDependencies(array $names): array
    {
        return array_map($this->summary(...), $this->sets->withDependencies($names));
    }

    /** @return list<InvalidSet> */
    public function invalid(): array
    {
        $invalid = [];
        foreach ($this->sets->rejected() as $set) {
            $invalid[] = new InvalidSet($set->name, $set->reason, $this->folderOf($set->name));
        }

        return [...$invalid, ...$this->folders->unparsable()];
    }

    /** @throws Miss */
    public function describe(string $name): SetDescription
    {
        $sets = $this->sets->all();
        $set = $sets[Miss::unlessKey($name, $sets, 'set')];

        return new SetDescription(
            $set->name,
            $this->labels->text($set->label),
            $this->folderOf($set->name),
            KnownSets::definitionsOf($set),
            KnownSets::valuesOf($set),
        );
    }

    private function summary(SetDefinition $set): SetSummary
    {
        $folder = $this->folders->of($set->name);
        $extension = $folder === null ? null : $this->extensions->ownerOf($folder);

        return new SetSummary($set->name, $extension, $set->dependencies);
    }

    private function folderOf(string $set): ?Location
    {
        $folder = $this->folders->of($set);

        return $folder === null ? null : $this->installation->locate($folder);
    }
}
