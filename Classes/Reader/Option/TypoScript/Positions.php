<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript;

use DevMcp\Bridge\TypoScript\Paths;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Reader\Option\Option;
use DevMcp\Reader\Option\Options;
use DevMcp\Reader\Option\TypoScript\Flow\Amendments;
use DevMcp\Reader\Option\TypoScript\Flow\Facts;
use DevMcp\Reader\Option\TypoScript\Flow\Graph;

/**
 * Makes positions of the graph's nodes, and steps from one to the next.
 *
 * @internal
 */
final class Positions
{
    /** TypoScript's functions, by the parameter that takes their properties. The first that fits names a position. */
    public const FUNCTIONS = [
        'parseFunc' => Amendments::RENDERER . '::parseFunc#1',
        'typolink' => Amendments::RENDERER . '::typoLink#1',
        'imgResource' => Amendments::RENDERER . '::getImgResource#1',
        'imageLinkWrap' => Amendments::RENDERER . '::imageLinkWrap#2',
        'select' => Amendments::RENDERER . '::getQuery#1',
        'if' => Amendments::RENDERER . '::checkIf#0',
        'TMENU' => Amendments::MENU . '::$mconf',
        'TMENU item' => Amendments::MENU . '::$I|val',
        'stdWrap' => Amendments::STD_WRAP,
    ];

    /** @var array<string, Position> by label and nodes */
    private array $made = [];

    /** @var \WeakMap<Position, array<string, Position>> by parent and key */
    private \WeakMap $children;

    public function __construct(private readonly Graph $graph, private readonly Installation $installation)
    {
        $this->children = new \WeakMap();
    }

    /** @param list<string> $nodes */
    public function at(string $label, array $nodes, ?string $type = null): Position
    {
        $key = $label . implode(' ', $nodes);
        return $this->made[$key] ??= $this->make($label, $this->graph->reach($nodes), $type);
    }

    /** The properties of a key, whatever its value is. */
    public function below(Position $parent, string $key): Position
    {
        $children = $this->children[$parent] ?? [];
        $children[$key] ??= $this->makeChild($parent, $key);
        $this->children[$parent] = $children;
        return $children[$key];
    }

    public function describe(Position $position): Options
    {
        $options = [];
        foreach ($position->keys() as $key) {
            $at = $this->locate(...$position->reads[$key] ?? $position->reads["$key."]);
            $options[] = new Option($key, $at, self::noteOn($this->below($position, $key)));
        }
        if (isset($position->reads[Facts::NUMBER])) {
            $at = $this->locate(...$position->reads[Facts::NUMBER]);
            $options[] = new Option('10, 20, …', $at, self::noteOn($this->below($position, '10')));
        }
        $isOpen = $position->knowledge === Knowledge::Open || $position->knowledge === Knowledge::Partial;
        return Options::of($position->label, $options, $isOpen);
    }

    private function locate(string $file, int $line): ?Location
    {
        return $file === '' ? null : $this->installation->locate($file, $line);
    }

    private static function noteOn(Position $child): ?string
    {
        return match (true) {
            isset($child->nodes[Facts::OBJECT]) => 'content object',
            isset(self::FUNCTIONS[$child->label]) => $child->label,
            $child->reads !== [] => 'has properties',
            default => null,
        };
    }

    private function makeChild(Position $parent, string $key): Position
    {
        $label = Paths::join($parent->label, $key);
        $nodes = [];
        if ($parent->names($key)) {
            $nodes = $this->graph->below($parent->nodes, "$key.");
        } elseif ($parent->takesAsNumber($key)) {
            $nodes = $this->graph->below($parent->nodes, Facts::NUMBER);
        }
        if ($nodes === [] && $parent->hasFreeNames()) {
            $nodes = $this->graph->below($parent->nodes, Facts::ANY);
        }
        $isKnownWell = $parent->knowledge !== Knowledge::Open && $parent->knowledge !== Knowledge::Partial;
        $takesOnlyValue = $isKnownWell && isset($parent->reads[$key]) && !isset($parent->reads["$key."]);
        if ($nodes === [] && !$takesOnlyValue) {
            return Position::unknown($label);
        }
        if ($parent->knowledge === Knowledge::Shared) {
            $nodes[Facts::SHARED] = true;
        }
        if (!$parent->hasFreeNames() && $parent->knowledge === Knowledge::Open) {
            $nodes += array_intersect_key($parent->nodes, Facts::MARKS);
        }
        $function = self::functionIn($nodes);
        $child = $this->make($label, $nodes, null);

        // An option may take a function and some keys of its own.
        $hasOwnKeys = array_diff_key($child->reads, $this->graph->readsOf(Amendments::STD_WRAP)) !== [];
        if ($function === null || ($function === 'stdWrap' && $hasOwnKeys)) {
            return $child;
        }
        return new Position($function, $nodes, $child->reads, $child->knowledge);
    }

    /** @param array<string, true> $nodes */
    private function make(string $label, array $nodes, ?string $type): Position
    {
        $reads = [];
        foreach (array_keys($nodes) as $node) {
            $reads += $this->graph->readsOf($node);
        }
        return new Position($label, $nodes, $reads, self::knowledgeOf($nodes, isset($reads[Facts::ANY])), $type);
    }

    /** @param array<string, true> $nodes */
    private static function knowledgeOf(array $nodes, bool $hasFreeNames): Knowledge
    {
        if ($hasFreeNames || isset($nodes[Facts::ESCAPED])) {
            return Knowledge::Open;
        }
        if (isset($nodes[Facts::PARTIAL])) {
            return Knowledge::Partial;
        }

        // Where core's functions hand their array on, it is only for logs, events and processed images.
        if (isset($nodes[Facts::ESCAPED_IN_CORE])) {
            return self::functionIn($nodes) === null ? Knowledge::Open : Knowledge::Shared;
        }
        return isset($nodes[Facts::SHARED]) ? Knowledge::Shared : Knowledge::Complete;
    }

    /** @param array<string, true> $nodes */
    private static function functionIn(array $nodes): ?string
    {
        foreach (self::FUNCTIONS as $name => $node) {
            if (isset($nodes[$node])) {
                return $name;
            }
        }
        return null;
    }
}
