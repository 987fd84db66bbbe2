<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Table;
use DevMcp\Context\Files;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Runtime\Package;

/**
 * The bundled procedures and pitfalls. `Resources/Private/Guides/README.txt` has their format.
 *
 * @phpstan-import-type Thing from Lookup
 *
 * @internal
 */
final readonly class Guides
{
    public const MAJORS = [13, 14];
    private const COLUMNS = ['Steps' => ['step', 'verify'], 'Pitfalls' => ['symptom', 'cause', 'fix', 'verify']];

    /** A guide that scores less than this share of the best is not worth a mention. */
    private const RELATED = 0.5;

    public function __construct(private Lookup $lookup) {}

    /**
     * @param list<int> $majors
     * @return array<string, mixed>
     */
    public function for(string $task, array $majors): array
    {
        $hits = $this->lookup->ask('guides', self::things(...), ['query' => $task, 'loosely' => true])['hits'];
        if ($hits === []) {
            throw (new Miss('No guide covers this. The guides are in English.'))->with(['nearest' => array_column(array_column([...self::things()], 'data'), 'title')]);
        }
        $guide = $hits[0]['data'];
        $table = static fn(array $rows): Table => Table::of(array_map(
            static fn(array $row): array => [...$row, 'versions' => implode(', ', $row['versions'])],
            array_filter($rows, static fn(array $row): bool => array_intersect($row['versions'], $majors) !== []),
        ));
        $related = array_filter(array_slice($hits, 1, 3), static fn(array $hit): bool => $hit['score'] >= $hits[0]['score'] * self::RELATED);

        return Lean::of([
            'guide' => $guide['title'],
            'score' => (int) round($hits[0]['score']),
            'versions' => $majors,
            'work' => $guide['work'],
            'related' => array_column(array_column($related, 'data'), 'title'),
            'steps' => $table($guide['Steps']),
            'pitfalls' => $table($guide['Pitfalls']),
        ]);
    }

    /** @return iterable<Thing> */
    private static function things(): iterable
    {
        foreach (Files::below(Package::path('Resources/Private/Guides'), '/\.md$/') as $file) {
            $text = (string) file_get_contents($file);
            $head = static fn(string $mark): string => preg_match("/^$mark (.*)$/m", $text, $line) === 1 ? trim($line[1]) : '';
            $guide = ['title' => $head('#'), 'work' => $head('work:'), 'Steps' => self::section($text, 'Steps'), 'Pitfalls' => self::section($text, 'Pitfalls')];
            $title = (string) preg_replace('/^(Add|Review) (an? )?/', '', $guide['title']);
            yield ['names' => [$guide['title']], 'title' => "$title {$head('words:')}", 'body' => implode("\n", array_column($guide['Pitfalls'], 'symptom')), 'data' => $guide];
        }
    }

    /**
     * @param key-of<self::COLUMNS> $name
     * @return list<array<string, mixed>>
     */
    private static function section(string $text, string $name): array
    {
        preg_match_all('/^- \[([\d ]+)\] (.*?)\r?$/m', explode("\n## ", explode("## $name", $text)[1])[0], $entries, PREG_SET_ORDER);

        return array_map(static fn(array $entry): array => array_combine(self::COLUMNS[$name], explode(' | ', $entry[2])) + ['versions' => array_map(intval(...), explode(' ', $entry[1]))], $entries);
    }
}
