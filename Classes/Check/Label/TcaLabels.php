<?php

declare(strict_types=1);

namespace DevMcp\Check\Label;

use DevMcp\Check\Scope;
use DevMcp\Check\Tca\Forms;
use DevMcp\Check\Tca\TouchedPart;
use DevMcp\Check\Tca\TouchedTca;
use DevMcp\Reader\Label\LabelResources;
use DevMcp\Reader\Label\LabelUse;
use DevMcp\Reader\Tca\ShowItem;

/**
 * The labels that the final TCA asks for in vain. Its files often put a reference together from parts.
 *
 * @internal
 */
final readonly class TcaLabels
{
    private const TRANSLATED_OPTIONS = ['label', 'title', 'description', 'placeholder'];

    public function __construct(private TouchedTca $tca, private LabelResources $resources) {}

    /** @return iterable<LabelUse> */
    public function missing(Scope $scope): iterable
    {
        foreach ($this->tca->parts($scope) as $part) {
            foreach (self::labelsIn($part->content) as $option => $label) {
                $reference = $this->resources->parse($label);
                if ($reference === null || $this->resources->has($reference)) {
                    continue;
                }
                $at = $this->tca->locate($scope, $part->key, $reference->key, $option);
                if ($at !== null) {
                    yield new LabelUse($reference, $at, isShown: self::isShown($part, $option, $label));
                }
            }
        }
    }


    /**
     * @param array<mixed> $content
     * @return iterable<string, string> by the options that hold them, which repeat
     */
    private static function labelsIn(array $content): iterable
    {
        foreach ($content as $option => $value) {
            if (is_array($value)) {
                yield from self::labelsIn($value);
            } elseif (is_string($value) && $option === 'showitem') {
                foreach (ShowItem::parse($value) as $item) {
                    yield $option => (string) $item->label;
                }
            } elseif (is_string($value) && in_array($option, self::TRANSLATED_OPTIONS, true)) {
                yield $option => $value;
            }
        }
    }

    private static function isShown(TouchedPart $part, string $option, string $label): bool
    {
        $palettes = $GLOBALS['TCA'][$part->key->table]['palettes'] ?? [];
        foreach (ShowItem::allOf($part->content) as $item) {
            if ($item->label === $label && $item->isPalette() && !isset($palettes[(string) $item->palette])) {
                return false;
            }
        }

        return Forms::show($part->key, $option);
    }
}
