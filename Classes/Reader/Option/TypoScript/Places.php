<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript;

use DevMcp\Reader\Option\TypoScript\Flow\Amendments;

/**
 * Says where else a key would be read.
 *
 * @internal
 */
final readonly class Places
{
    private const MOST_TYPES = 4;

    public function __construct(private Positions $positions, private Types $types) {}

    /** @param string $holder the key above */
    public function otherLevels(string $key, Position $here, ?Position $parent, string $holder): ?string
    {
        $levels = [];
        if ($parent?->names($key)) {
            $levels[] = "one level up, beside $holder";
        }
        $paths = [];
        foreach ($here->keys() as $name) {
            if ($this->holds($here, $name, $key)) {
                $paths[] = "$name.$key";
            }
        }
        if ($paths !== []) {
            $levels[] = 'one level down, as ' . implode(' or ', $paths);
        }
        return $levels === [] ? null : 'It is read ' . implode(', or ', $levels) . '.';
    }

    public function otherTypes(string $key, Position $here): ?string
    {
        if ($here->type === null) {
            return null;
        }
        $isObject = $this->types->isObject($here->type) || $here->type === 'config';
        $readers = [];
        foreach ($isObject ? $this->types->objectNames() : $this->types->processorNames() as $type) {
            $other = $isObject ? $this->types->object([$type]) : $this->types->processor([$type]);
            if ($other->names($key)) {
                $readers[] = $type;
            }
        }
        if ($here->type !== 'config' && $isObject && $this->types->config()->names($key)) {
            $readers[] = 'config';
        }
        if ($readers === []) {
            return null;
        }
        $more = count($readers) > self::MOST_TYPES ? ' and others' : '';
        return 'It is an option of ' . implode(', ', array_slice($readers, 0, self::MOST_TYPES)) . "$more.";
    }

    /** Nearly every option takes stdWrap's keys, so for those only the option of that name is worth naming. */
    private function holds(Position $here, string $name, string $key): bool
    {
        $child = $this->positions->below($here, $name);
        if (!$child->names($key)) {
            return false;
        }
        $isOfStdWrap = $child->isStdWrap() && $this->positions->at('stdWrap', [Amendments::STD_WRAP])->names($key);
        return !$isOfStdWrap || $name === 'stdWrap' || !$here->names('stdWrap');
    }
}
