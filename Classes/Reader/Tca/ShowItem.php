<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

/**
 * One entry in the `showitem` of a record type or palette.
 *
 * @internal
 */
final readonly class ShowItem
{
    /** @param string $name a field, or a keyword such as `--div--` */
    public function __construct(public string $name, public ?string $label, public ?string $palette) {}

    /** @return list<self> */
    public static function parse(string $showitem): array
    {
        $items = [];
        foreach (explode(',', $showitem) as $item) {
            [$name, $label, $palette] = array_map(trim(...), explode(';', "$item;;"));
            if ($name !== '') {
                $items[] = new self($name, $label === '' ? null : $label, $palette === '' ? null : $palette);
            }
        }

        return $items;
    }

    /**
     * @param mixed $form the TCA of a record type or palette, which may be absent
     * @return list<self>
     */
    public static function allOf(mixed $form): array
    {
        $showitem = $form['showitem'] ?? null;

        return is_string($showitem) ? self::parse($showitem) : [];
    }

    /**
     * @param mixed $form the TCA of a record type or palette, which may be absent
     * @return list<self> without tabs, palettes and line breaks
     */
    public static function fieldsOf(mixed $form): array
    {
        return array_values(array_filter(self::allOf($form), static fn(self $item): bool => $item->isField()));
    }

    public function isTab(): bool
    {
        return $this->name === '--div--';
    }

    public function isPalette(): bool
    {
        return $this->name === '--palette--';
    }

    public function isField(): bool
    {
        return !$this->isTab() && !$this->isPalette() && $this->name !== '--linebreak--';
    }
}
