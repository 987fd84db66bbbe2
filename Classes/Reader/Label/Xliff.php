<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

/**
 * The units of an XLIFF 1.2 or 2 file, with their lines.
 *
 * @phpstan-type Unit array{id: string, line: int, source: string, target: ?string, approved: bool, unused: bool}
 *
 * @internal
 */
final class Xliff
{
    /** @return list<Unit> none if it cannot be parsed */
    public static function units(string $xml): array
    {
        $document = new \DOMDocument();
        if (trim($xml) === '' || !@$document->loadXML($xml, LIBXML_NONET | LIBXML_BIGLINES | LIBXML_NOERROR)) {
            return [];
        }
        $units = [];
        foreach ((new \DOMXPath($document))->query('//*[local-name() = "trans-unit" or local-name() = "unit"]') ?: [] as $unit) {
            assert($unit instanceof \DOMElement);
            $child = static fn(string $name): ?\DOMElement => $unit->getElementsByTagName($name)->item(0);
            $units[] = [
                'id' => $unit->getAttribute('id'),
                'line' => $unit->getLineNo(),
                'source' => (string) $child('source')?->textContent,
                'target' => $child('target')?->textContent,
                'unused' => $unit->hasAttribute('x-unused-since') || $child('segment')?->getAttribute('subState') === 'deprecated',
                'approved' => $unit->getAttribute('approved') !== 'no' && !in_array($child('segment')?->getAttribute('state'), ['initial', 'translated'], true),
            ];
        }

        return $units;
    }
}
