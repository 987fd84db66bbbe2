<?php

declare(strict_types=1);

namespace DevMcp\Tool\Page;

use DevMcp\Answer\Table;
use DevMcp\Runtime\Native\Core;
use DevMcp\Simulation\Render\ActiveCondition;
use DevMcp\Simulation\Render\LogMessage;
use DevMcp\Simulation\Render\RenderedPage;
use DevMcp\Simulation\Render\RenderException;

/**
 * Turns a render into the fields of page_render's answer.
 *
 * @internal
 */
final class RenderFields
{
    private const REPEATED_FROM = 5;
    private const MOST_REPEATED_QUERIES = 3;

    /**
     * @param list<ActiveCondition> $conditions
     * @return array<string, mixed>
     */
    public static function of(RenderedPage $page, array $conditions): array
    {
        $heldBack = array_map(static fn(string $each): string => Core::shorten($each, 300), $page->heldBack);

        return [
            'location' => $page->location,
            'contentType' => str_starts_with($page->contentType, 'text/html') ? null : $page->contentType,
            'title' => $page->title(),
            'bytes' => strlen($page->body),
            'queries' => array_sum($page->statements),
            'printed' => Table::of(array_map(get_object_vars(...), $page->printed)),
            'heldBack' => array_values(array_unique($heldBack)),
            'repeatedQueries' => self::repeatedQueries($page->statements),
            'templates' => $page->templates,
            'exceptions' => Table::of(array_map(self::exception(...), $page->exceptions)),
            'log' => Table::of(array_map(self::logMessage(...), $page->log)),
            'conditions' => Table::of(array_map(self::condition(...), $conditions)),
        ];
    }

    /** @param array<string, int> $statements */
    private static function repeatedQueries(array $statements): Table
    {
        arsort($statements);
        $rows = [];
        foreach (array_slice($statements, 0, self::MOST_REPEATED_QUERIES) as $query => $times) {
            if ($times >= self::REPEATED_FROM) {
                $rows[] = ['times' => $times, 'query' => Core::shorten(str_replace(['"', '`'], '', $query), 160)];
            }
        }

        return Table::of($rows);
    }

    /** @return array<string, mixed> */
    private static function exception(RenderException $exception): array
    {
        return [
            'class' => $exception->class,
            'message' => $exception->message,
            'at' => $exception->at,
            'template' => $exception->template,
            'swallowed' => $exception->isSwallowed ?: null,
        ];
    }

    /** @return array<string, mixed> */
    private static function logMessage(LogMessage $entry): array
    {
        return ['level' => $entry->level, 'message' => $entry->message, 'at' => $entry->at, 'times' => $entry->times];
    }

    /** @return array<string, mixed> */
    private static function condition(ActiveCondition $condition): array
    {
        return [
            'condition' => $condition->label,
            'at' => $condition->at,
            'sets' => Core::shorten(implode(', ', $condition->paths), 200),
            'note' => $condition->caveat,
        ];
    }
}
