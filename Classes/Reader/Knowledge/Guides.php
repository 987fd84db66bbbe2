<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

use DevMcp\Context\Files;
use DevMcp\Reader\Search\Catalog;
use DevMcp\Reader\Search\Hit;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Reader\Search\Thing;
use DevMcp\Runtime\Package;

/**
 * The bundled procedures and pitfalls.
 *
 * @implements Catalog<Guide>
 *
 * @internal
 */
final readonly class Guides implements Catalog
{
    public const MAJORS = [13, 14];

    /** A guide that scores less than this share of the best is not worth a mention. */
    private const RELATED = 0.5;

    private const MOST_HITS = 4;

    /** Nearly any task can be put in these words, so they help to rank guides but do not tell that one fits. */
    private const COMMON_WORDS = '/\b(pages?|(web)?sites?|backend|frontend|database|fields?|files?|users?|editors?'
        . '|values?|lists?|code|change[ds]?|show[ns]?|works?|fails?|errors?|runs?|missing|still|add|make|create|see'
        . '|only|not?|cannot|too|has|have|after|new|never|always|anymore|again|nothing|sometimes|wrong|broken)\b/i';

    public function __construct(private Lookup $lookup) {}

    /** @return list<Hit<Guide>> the one that fits best, then those that are related */
    public function for(string $task): array
    {
        $hits = $this->hitsThatFit($task);
        $worthAMention = [];
        foreach (array_slice($hits, 0, self::MOST_HITS) as $hit) {
            if ($hit->score >= $hits[0]->score * self::RELATED) {
                $worthAMention[] = $hit;
            }
        }

        return $worthAMention;
    }

    /** @return list<string> */
    public function titles(): array
    {
        return array_map(static fn(Guide $guide): string => $guide->title(), self::all());
    }

    public function itemClass(): string
    {
        return Guide::class;
    }

    public function things(): iterable
    {
        foreach (self::all() as $guide) {
            $symptoms = array_map(static fn(GuideEntry $entry): string => $entry->cells['symptom'], $guide->pitfalls());

            yield new Thing($guide, [$guide->title()], $guide->subject(), implode("\n", $symptoms));
        }
    }

    /**
     * Without its common words, the task must name a guide's subject or be mostly one of its symptoms.
     *
     * @return list<Hit<Guide>>
     */
    private function hitsThatFit(string $task): array
    {
        $tellingWords = (string) preg_replace(self::COMMON_WORDS, ' ', $task);
        $bySubject = $this->lookup->search(new GuideSubjects(self::all()), $tellingWords, loosely: true)->page;
        $bySymptom = $this->lookup->search($this, $tellingWords)->page;
        $fitting = array_column([...$bySubject, ...$bySymptom], 'item');
        $fittingTexts = array_column($fitting, 'text');
        $hits = [];
        foreach ($this->lookup->search($this, $task, loosely: true)->page as $hit) {
            if (in_array($hit->item->text, $fittingTexts, true)) {
                $hits[] = $hit;
            }
        }

        return $hits;
    }

    /** @return list<Guide> */
    private static function all(): array
    {
        $guides = [];
        foreach (Files::below(Package::path('Resources/Private/Guides'), '/\.md$/') as $file) {
            $guides[] = new Guide((string) file_get_contents($file));
        }

        return $guides;
    }
}
