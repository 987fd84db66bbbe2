<?php

declare(strict_types=1);

namespace DevMcp\Reader\Yaml;

use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Parser;
use DevMcp\Reader\Source\Source;
use DevMcp\Runtime\Native\Core;

/**
 * The keys, values and comments of YAML, each with its line. Of a broken file it gives what stands before the fault.
 *
 * @phpstan-type Entry array{path: list<string>, line: int, value: ?string, valueLine: int, lastLine: int}
 *
 * @internal
 */
final class YamlParser implements Parser
{
    public function language(): Language
    {
        return Language::Yaml;
    }

    public function kinds(): array
    {
        return [YamlEntry::class, Text::class, Comment::class, Unbreakable::class];
    }

    public function parse(Source $source): iterable
    {
        $outline = Core::call('yaml.outline', $source->text());
        foreach ($outline['entries'] as $entry) {
            yield from $this->nodesOf($entry);
        }
        foreach ($outline['comments'] as $comment) {
            yield new Comment($comment['text'], $comment['line'], $comment['followsCode']);
        }
    }

    /**
     * @param Entry $read
     * @return iterable<object>
     */
    private function nodesOf(array $read): iterable
    {
        $entry = new YamlEntry($read['path'], $read['line'], $read['value']);
        yield $entry;

        $isIndex = ctype_digit($entry->key());
        if (!$isIndex) {
            yield new Text($entry->key(), $entry->line, $entry->dottedPath(), isKey: true);
        }
        if ($entry->value === null) {
            return;
        }
        yield new Text($entry->value, $read['valueLine'], $entry->dottedPath());
        if ($entry->value !== '' && $read['lastLine'] > $entry->line) {
            yield new Unbreakable($entry->line, $read['lastLine']);
        }
    }
}
