<?php

declare(strict_types=1);

namespace DevMcp\Check\Label;

use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Check\Scope;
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
                    yield new LabelUse($reference, $at, isShown: self::isInAForm($part->key));
                }
            }
        }
    }

    private static function isInAForm(TcaKey $part): bool
    {
        if ($part->part !== TcaPart::Column) {
            return true;
        }
        $table = $GLOBALS['TCA'][$part->table];
        foreach ([...array_values($table['types'] ?? []), ...array_values($table['palettes'] ?? [])] as $form) {
            if (in_array($part->name, array_column(ShowItem::fieldsOf($form), 'name'), true)) {
                return true;
            }
        }

        return false;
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
}
