<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\View;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\TypoScript\Node;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Chooses and lays out the values below a path.
 *
 * @internal
 */
#[Exclude]
final readonly class ValueTable
{
    public const COLUMNS = ['path', 'value', 'at', 'via', 'overrode', 'below'];

    /** What a row takes, roughly. It only decides which branches are unfolded. */
    private const ROW_BYTES = 170;

    public function __construct(private Cells $cells, private Arguments $arguments, private string $path) {}

    /** @return list<Row> every child, and the small branches in full for as long as they fit */
    public function unfolded(Node $node): array
    {
        $fitting = $this->fittingBranches($node->children());
        $rows = [];
        foreach ($node->children() as $key => $child) {
            $path = Node::join('', $key);
            if (!isset($fitting[$key]) && $child->size > 0) {
                $rows[] = new Row($path, $child, $child->size);
                continue;
            }
            if ($child->value !== null) {
                $rows[] = new Row($path, $child);
            }
            foreach ($child->values($path) as $below => $each) {
                $rows[] = new Row($below, $each);
            }
        }

        return $rows;
    }

    /** @return list<Row> those whose path or value holds what is searched for */
    public function matching(Node $node): array
    {
        $rows = [];
        foreach ($node->values() as $below => $each) {
            $row = new Row($below, $each);
            $path = $row->pathBelow($this->path);
            // A hit in what is masked would give it away. Masking is slow, so it comes second.
            $isHit = $this->arguments->occursIn('search', $path, $each->value)
                && $this->arguments->occursIn('search', $path, $this->cells->value($path, $each));
            if ($isHit) {
                $rows[] = $row;
            }
        }

        return $rows;
    }

    /**
     * A search may match thousands. The rows that cannot be on this page stay empty, and are only there to be counted.
     *
     * @param list<Row> $rows
     * @param int $first the first row of this page
     */
    public function table(array $rows, int $first): Table
    {
        $records = [];
        $room = Paging::budget($this->arguments);
        foreach (array_slice($rows, $first) as $row) {
            if ($room < 0) {
                break;
            }
            $record = $this->record($row);
            $records[] = $record;
            $room -= strlen(implode('', $record));
        }
        $page = Table::of($records);
        $before = array_fill(0, min($first, count($rows)), []);

        return new Table($page->columns, array_pad([...$before, ...$page->rows], count($rows), []));
    }

    /**
     * @param array<int|string, Node> $children
     * @return array<int|string, true> by key
     */
    private function fittingBranches(array $children): array
    {
        $sizes = array_map(static fn(Node $child): int => $child->size, $children);
        asort($sizes);
        $room = intdiv(Paging::budget($this->arguments), self::ROW_BYTES) - count($children);
        $fitting = [];
        foreach ($sizes as $key => $size) {
            $room -= $size;
            if ($room >= 0) {
                $fitting[$key] = true;
            }
        }

        return $fitting;
    }

    /** @return array<string, mixed> */
    private function record(Row $row): array
    {
        $path = $row->pathBelow($this->path);

        return [
            'path' => $row->path,
            'value' => $this->cells->value($path, $row->node, 300),
            'at' => $this->cells->at($row->node),
            'via' => $this->cells->via($row->node),
            'overrode' => $this->cells->overrode($path, $row->node),
            'below' => $row->leftOut ?: null,
        ];
    }
}
