<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

/**
 * Where a field stands in the form of a record type. The labels are not translated yet.
 *
 * @internal
 */
final readonly class FormPosition
{
    /** @param string|null $label one that replaces the column's own */
    public function __construct(
        public string $field,
        public ?string $label,
        public ?string $tab,
        public ?string $palette,
    ) {}

    /**
     * @param array<mixed> $tca that of one table
     * @return list<self> in the order of the form; a field may come twice
     */
    public static function allOf(array $tca, int|string $type): array
    {
        $positions = [];
        $tab = null;
        foreach (ShowItem::allOf($tca['types'][$type] ?? null) as $item) {
            if ($item->isTab()) {
                $tab = $item->label;
            } elseif ($item->isPalette()) {
                foreach (ShowItem::fieldsOf($tca['palettes'][$item->palette ?? ''] ?? null) as $field) {
                    $positions[] = new self($field->name, $field->label, $tab, $item->palette);
                }
            } elseif ($item->isField()) {
                $positions[] = new self($item->name, $item->label, $tab, null);
            }
        }

        return $positions;
    }
}
