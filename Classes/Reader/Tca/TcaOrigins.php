<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

use DevMcp\Bridge\Tca\CoreStep;
use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;

/**
 * Where the parts of the TCA come from.
 *
 * @internal
 */
final readonly class TcaOrigins
{
    public function __construct(
        private TcaHistory $history,
        private TcaFiles $files,
        private Installation $installation,
    ) {}

    /** The first file that wrote to it, as an absolute path. This parses nothing. */
    public function addingFile(TcaKey $key): ?string
    {
        return array_reverse($this->history->filesOf($key))[0] ?? null;
    }

    /** The likeliest line of the first file that wrote to it. */
    public function definitionOf(TcaKey $key): ?Location
    {
        $file = $this->addingFile($key);

        return $file === null ? null : $this->files->open($file)->likelyPlaceOf($key);
    }

    /** @return list<TcaEdit> oldest first */
    public function editsOf(TcaKey $key): array
    {
        $edits = [];
        foreach ($this->history->stepsOf($key) as $step) {
            $edits[] = new TcaEdit($edits === [], $this->history->extensionOf($step), $this->placeOf($step, $key));
        }

        return $edits;
    }

    /** With a line only where that is certain. */
    public function firstEditOf(TcaKey $key): ?Location
    {
        $step = $this->history->stepsOf($key)[0] ?? null;

        return $step === null ? null : $this->placeOf($step, $key);
    }

    /** The last file that wrote to it, or else the step in which core added it. */
    public function lastEditOf(TcaKey $key): ?Location
    {
        $file = $this->history->filesOf($key)[0] ?? null;

        return $file === null ? $this->firstEditOf($key) : $this->placeOf($file, $key);
    }

    private function placeOf(string|CoreStep $step, TcaKey $key): Location
    {
        if ($step instanceof CoreStep) {
            return Location::described($step->value);
        }
        if ($key->part === TcaPart::Table) {
            return $this->installation->locate($step);
        }

        return $this->files->open($step)->certainPlaceOf($key);
    }
}
