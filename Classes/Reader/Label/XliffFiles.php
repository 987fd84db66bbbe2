<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Context\Memo;
use DevMcp\Reader\Source\Sources;

/**
 * Reads many XLIFF files without holding on to their nodes.
 *
 * @internal
 */
final readonly class XliffFiles
{
    public function __construct(private Sources $sources, private Memo $memo) {}

    /** @return list<XliffUnit> */
    public function unitsOf(string $path): array
    {
        $source = $this->sources->file($path);
        $units = Xliff::units($source);
        $source->release();

        return $units;
    }

    /** @return array<string, string> the translations that TYPO3 uses, by key */
    public function targetsOf(string $path): array
    {
        return $this->memo->get([self::class, $path, hash_file('xxh3', $path)], function () use ($path): array {
            $targets = [];
            foreach ($this->unitsOf($path) as $unit) {
                if ($unit->isApproved && $unit->target !== null) {
                    $targets[$unit->id] = $unit->target;
                }
            }

            return $targets;
        });
    }
}
