<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Context\Location;

/**
 * Finds the lines on which a PHP file writes a part of the TCA. Running the file tells only that it does.
 *
 * @internal
 */
final readonly class TcaFile
{
    /** @param list<TcaLiteral> $literals in the order of the text */
    public function __construct(public Location $location, private array $literals) {}

    /** The line that names the part if there is just one, or else the file. */
    public function certainPlaceOf(TcaKey $key): Location
    {
        $lines = $this->linesNaming($key);

        return $this->location->atLine(count($lines) === 1 ? $lines[0] : null);
    }

    /** The first line that names the part, or else the file. */
    public function likelyPlaceOf(TcaKey $key): Location
    {
        $name = $key->part === TcaPart::Table ? $key->table : $key->name;

        return $this->location->atLine($this->linesNaming($key)[0] ?? $this->mentionOf($key, $name)?->at->line);
    }

    /**
     * Where the file most likely writes the word into the part.
     *
     * @param string|null $option the key whose value holds the word
     */
    public function mentionOf(TcaKey $key, string $word, ?string $option = null): ?Mention
    {
        $best = null;
        foreach ($this->literals as $literal) {
            $line = $literal->lineOf($word);
            if ($line === null || $literal->liesOutside($key)) {
                continue;
            }
            $mention = new Mention(
                $this->location->atLine($line),
                isInsidePart: $literal->liesInside($key),
                isUnderOption: $option !== null && $literal->option() === $option,
                isWholeValue: $literal->value === $word,
            );
            if ($mention->isLikelierThan($best)) {
                $best = $mention;
            }
        }

        return $best;
    }

    /** @return list<int> */
    private function linesNaming(TcaKey $key): array
    {
        if ($key->part === TcaPart::Table) {
            return [];
        }
        $lines = [];
        foreach ($this->literals as $literal) {
            if ($literal->names($key)) {
                $lines[$literal->line] = $literal->line;
            }
        }

        return array_values($lines);
    }
}
