<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

/**
 * A procedure with its pitfalls. `Resources/Private/Guides/README.txt` has the format of its text.
 *
 * @internal
 */
final readonly class Guide
{
    private const COLUMNS = ['Steps' => ['step', 'verify'], 'Pitfalls' => ['symptom', 'cause', 'fix', 'verify']];

    public function __construct(public string $text) {}

    public function title(): string
    {
        return $this->lineAfter('#');
    }

    /** The kinds of work that it holds for. */
    public function work(): string
    {
        return $this->lineAfter('work:');
    }

    /** The words for what it is about: those of its title, and others that mean the same. */
    public function subject(): string
    {
        return preg_replace('/^(Add|Review) (an? )?/', '', $this->title()) . ' ' . $this->lineAfter('words:');
    }

    /** @return list<GuideEntry> */
    public function steps(): array
    {
        return $this->entriesOf('Steps');
    }

    /** @return list<GuideEntry> */
    public function pitfalls(): array
    {
        return $this->entriesOf('Pitfalls');
    }

    private function lineAfter(string $mark): string
    {
        return preg_match("/^$mark (.*)$/m", $this->text, $line) === 1 ? trim($line[1]) : '';
    }

    /**
     * @param key-of<self::COLUMNS> $heading
     * @return list<GuideEntry>
     */
    private function entriesOf(string $heading): array
    {
        $afterHeading = explode("## $heading", $this->text)[1];
        $section = explode("\n## ", $afterHeading)[0];
        preg_match_all('/^- \[([\d ]+)\] (.*?)\r?$/m', $section, $lines, PREG_SET_ORDER);
        $entries = [];
        foreach ($lines as [, $majors, $cells]) {
            $entries[] = new GuideEntry(
                array_map(intval(...), explode(' ', $majors)),
                array_combine(self::COLUMNS[$heading], explode(' | ', $cells)),
            );
        }

        return $entries;
    }
}
