<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Reader\Xml\XmlElement;

/**
 * One label in an XLIFF 1.2 or 2 file.
 *
 * @internal
 */
final readonly class XliffUnit
{
    private function __construct(
        public string $id,
        public int $line,
        public string $source,
        public ?string $target,
        public bool $isApproved,
        public bool $isDeprecated,
    ) {}

    /** Null for an element of another kind. */
    public static function of(XmlElement $element): ?self
    {
        if ($element->name !== 'trans-unit' && $element->name !== 'unit') {
            return null;
        }
        // XLIFF 2 has the texts and their state one level further down.
        $segment = $element->child('segment') ?? $element;
        $awaitsReview = in_array($segment->attributes['state'] ?? '', ['initial', 'translated'], true);

        return new self(
            id: $element->attributes['id'] ?? '',
            line: $element->line,
            source: $segment->child('source')->text ?? '',
            target: $segment->child('target')?->text,
            isApproved: !$awaitsReview && ($element->attributes['approved'] ?? '') !== 'no',
            isDeprecated: isset($element->attributes['x-unused-since'])
                || ($segment->attributes['subState'] ?? '') === 'deprecated',
        );
    }
}
