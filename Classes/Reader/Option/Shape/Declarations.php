<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Shape;

use DevMcp\Context\Installation;
use DevMcp\Reader\Option\Entry\Entry;
use DevMcp\Reader\Option\Entry\PhpEntries;
use DevMcp\Reader\Option\Entry\YamlEntries;
use DevMcp\Reader\Option\Index\CodeIndex;
use DevMcp\Reader\Option\Option;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Source\Sources;
use PhpParser\Node;

/**
 * Makes options of what a file declares, such as core's default configuration.
 *
 * @internal
 */
final readonly class Declarations
{
    public function __construct(
        private CodeIndex $index,
        private Sources $sources,
        private Installation $installation,
    ) {}

    /** @param string|null $global null for the array that the file returns */
    public function inPhp(string $path, ?string $global = null): Entry
    {
        $read = static fn(Source $source): Entry => $global === null
            ? PhpEntries::returnedBy($source)
            : PhpEntries::writtenTo($global, $source);

        return $this->kept($path, (string) $global, $read);
    }

    public function inYaml(string $path): Entry
    {
        return YamlEntries::of($this->sources->file($path));
    }

    /** The parameters of the constructor in a file. */
    public function parametersIn(string $path): Entry
    {
        return $this->kept($path, '__construct', static function (Source $source): Entry {
            $entries = [];
            foreach ($source->nodes(Node\Param::class) as $parameter) {
                $name = $parameter->var instanceof Node\Expr\Variable ? $parameter->var->name : null;
                if ($parameter->flags !== 0 && is_string($name)) {
                    $entries[] = new Entry($name, $parameter->getStartLine());
                }
            }

            return new Entry('', children: $entries);
        });
    }

    /**
     * @param list<Entry> $entries from that file
     * @return array<string, Option> by name
     */
    public function toOptions(string $path, array $entries): array
    {
        $location = $this->installation->locate($path);
        $options = [];
        foreach ($entries as $entry) {
            if ($entry->name !== null && !is_numeric($entry->name)) {
                $options[$entry->name] ??= new Option($entry->name, $location->atLine($entry->line));
            }
        }

        return $options;
    }

    /** @param \Closure(Source): Entry $read */
    private function kept(string $path, string $what, \Closure $read): Entry
    {
        $compute = fn(): Entry => $read($this->sources->file($path));

        return $this->installation->isOwn($path) ? $compute() : $this->index->keep([$path, $what], $compute);
    }
}
