<?php

declare(strict_types=1);

namespace DevMcp\Check\Tca;

use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Check\Scope;
use DevMcp\Context\Location;
use DevMcp\Reader\Tca\TcaFiles;

/**
 * The parts of the final TCA in which the files of a scope have had a hand, and the lines that wrote them.
 *
 * @internal
 */
final class TouchedTca
{
    /** These keys of `typeicon_classes` hold no icon. */
    private const NO_TYPE_ICONS = ['mask', 'userFunc'];

    /** @var \WeakMap<Scope, list<TouchedPart>> */
    private \WeakMap $parts;

    public function __construct(private readonly TcaHistory $history, private readonly TcaFiles $files)
    {
        $this->parts = new \WeakMap();
    }

    /** @return list<TouchedPart> each table before its columns, types and palettes */
    public function parts(Scope $scope): array
    {
        return $this->parts[$scope] ??= iterator_to_array($this->findParts($scope), false);
    }

    /** @return iterable<TcaText> every string in those parts */
    public function texts(Scope $scope): iterable
    {
        foreach ($this->parts($scope) as $part) {
            $locator = fn(string $word, string $option): ?Location => $this->locate($scope, $part->key, $word, $option);
            foreach (self::stringsIn($part->content) as $key => $value) {
                yield new TcaText($part->key->table, $key, $value, $locator);
            }
        }
    }

    /**
     * The line of a covered file that most likely wrote a word into a part.
     *
     * @param string|null $word null for the part itself
     * @param string|null $option the key whose value holds the word
     * @return Location|null null if a file outside the scope may have written it
     */
    public function locate(Scope $scope, TcaKey $key, ?string $word = null, ?string $option = null): ?Location
    {
        $writers = $this->history->filesOf($key);
        $covered = array_values(array_filter($writers, $scope->coversFile(...)));
        if ($covered === []) {
            return null;
        }
        $word ??= $key->part === TcaPart::Table ? $key->table : $key->name;
        $best = null;
        foreach ($covered as $file) {
            $mention = $this->files->open($file)->mentionOf($key, $word, $option);
            if ($mention?->isLikelierThan($best)) {
                $best = $mention;
            }
        }
        if ($best !== null) {
            return $best->at;
        }

        // The word was computed. If others have had a hand in the part too, it may be theirs.
        return $covered === $writers ? $this->files->open($covered[0])->likelyPlaceOf($key) : null;
    }

    /** @return iterable<TouchedPart> */
    private function findParts(Scope $scope): iterable
    {
        foreach ($GLOBALS['TCA'] as $table => $definition) {
            $tableKey = TcaKey::table((string) $table);
            if (!$this->isTouched($scope, $tableKey)) {
                continue;
            }
            yield new TouchedPart($tableKey, (array) ($definition['ctrl'] ?? []));
            foreach (TcaPart::NAMED as $part) {
                foreach ((array) ($definition[$part->value] ?? []) as $name => $content) {
                    $key = TcaKey::named($tableKey->table, $part, $name);
                    if (is_array($content) && $this->isTouched($scope, $key)) {
                        yield new TouchedPart($key, $content);
                    }
                }
            }
        }
    }

    private function isTouched(Scope $scope, TcaKey $key): bool
    {
        foreach ($this->history->stepsOf($key) as $step) {
            if (is_string($step) && $scope->coversFile($step)) {
                return true;
            }
        }

        return false;
    }

    /**
     * @param array<mixed> $content
     * @return iterable<string, string> by their keys, which repeat
     */
    private static function stringsIn(array $content, int|string $parent = ''): iterable
    {
        foreach ($content as $key => $value) {
            if (is_array($value)) {
                yield from self::stringsIn($value, $key);
            } elseif (is_string($value)) {
                $isTypeIcon = $parent === 'typeicon_classes' && !in_array($key, self::NO_TYPE_ICONS, true);
                yield ($isTypeIcon ? 'icon' : (string) $key) => $value;
            }
        }
    }
}
