<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Check\Problem;
use DevMcp\Reader\Label\LabelUse;
use DevMcp\Reader\Reference\PathUse;

/**
 * A package may bring configuration for an extension that is not installed here. That is worth one warning, however
 * many of its files and labels are named.
 *
 * @internal
 */
final readonly class OptionalExtensions
{
    public function __construct(private Extensions $extensions) {}

    public function isAbsent(string $key): bool
    {
        return $this->extensions->folderOf($key) === null
            && !$this->extensions->isMisspelt($key)
            && $this->keyBeforeMissingSlash($key) === null;
    }

    /** For a key that is neither installed nor absent. */
    public function fixFor(string $key): string
    {
        $meant = $this->keyBeforeMissingSlash($key);
        if ($meant !== null) {
            return "Write EXT:$meant/" . substr($key, strlen($meant)) . ', with a slash after the key.';
        }

        return Nearest::suggest($key, $this->extensions->keys(), 'Write the key as application_info lists it.');
    }

    /** As in EXT:my_siteConfiguration/. A key has no capitals. */
    private function keyBeforeMissingSlash(string $key): ?string
    {
        $start = (string) preg_replace('/[A-Z].*/', '', $key);

        return $start !== $key && $this->extensions->folderOf($start) !== null ? $start : null;
    }

    /**
     * @param array<PathUse|LabelUse> $uses all of one absent extension
     * @return iterable<Problem> one at the first place, or none if the code has always asked for the extension
     */
    public static function problemsWith(array $uses): iterable
    {
        $unguarded = array_filter($uses, static fn(PathUse|LabelUse $use): bool => !$use->isGuarded);
        if ($unguarded === []) {
            return;
        }
        usort($unguarded, static fn(PathUse|LabelUse $a, PathUse|LabelUse $b): int => strnatcmp("$a->at", "$b->at"));
        $first = $unguarded[0];
        $name = $first instanceof PathUse ? $first->name() : $first->reference->resource;
        $message = "$name names an extension that is not installed.";
        $places = count(array_unique(array_column($unguarded, 'at')));
        if ($places > 1) {
            $message .= " This is the first of $places places.";
        }

        yield new Problem($first->at, $message, 'Install it, or correct the key.', isSoftened: true);
    }
}
