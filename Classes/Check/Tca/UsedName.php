<?php

declare(strict_types=1);

namespace DevMcp\Check\Tca;

use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Reader\Tca\DisplayCondition;
use DevMcp\Reader\Tca\FieldSummary;
use DevMcp\Reader\Tca\ShowItem;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * A name by which one part of the TCA refers to something that has to be defined elsewhere.
 *
 * @internal
 */
final readonly class UsedName
{
    private const WITHOUT_ELEMENT = ['passthrough', 'default', 'user'];

    /** @param string $option the key whose value holds the name */
    private function __construct(public NameKind $kind, public string $name, public string $option) {}

    /** @return iterable<self> */
    public static function allIn(TouchedPart $part): iterable
    {
        return match ($part->key->part) {
            TcaPart::Table => self::inControl($part->content),
            TcaPart::Column => self::inColumn($part),
            default => self::inForm($part->content),
        };
    }

    /** Whether it is one of several names, of which TYPO3 skips those that it does not know. */
    public function isInList(): bool
    {
        return in_array($this->option, ['showitem', 'label_alt'], true);
    }

    /** What to look for in a file. Where a comma is missing, the last word may have been appended by another file. */
    public function word(): string
    {
        return $this->name === '' ? '--palette--' : array_reverse(explode(' ', $this->name))[0];
    }

    /**
     * @param array<mixed> $control
     * @return iterable<self>
     */
    private static function inControl(array $control): iterable
    {
        foreach (['label', 'label_alt', 'type', 'typeicon_column'] as $option) {
            foreach (self::listIn($control[$option] ?? null) as $field) {
                // In "uid_local:type", only the first field is this table's.
                yield new self(NameKind::RowField, explode(':', $field)[0], $option);
            }
        }
    }

    /** @return iterable<self> */
    private static function inColumn(TouchedPart $column): iterable
    {
        $config = (array) ($column->content['config'] ?? []);
        $tableOptions = ($config['type'] ?? null) === 'group' ? ['foreign_table', 'allowed'] : ['foreign_table'];
        foreach ($tableOptions as $option) {
            foreach (array_diff(self::listIn($config[$option] ?? null), ['*']) as $table) {
                yield new self(NameKind::Table, $table, $option);
            }
        }
        $option = isset($config['renderType']) ? 'renderType' : 'type';
        $element = $config[$option] ?? '';
        if (is_string($element) && !in_array($element, self::WITHOUT_ELEMENT, true)) {
            yield new self($option === 'type' ? NameKind::FieldType : NameKind::RenderType, $element, $option);
        }
        foreach (DisplayCondition::fieldsIn($column->content['displayCond'] ?? null) as $field) {
            yield new self(NameKind::RowField, $field, 'displayCond');
        }
        if ($column->key->table === 'tt_content' && $column->key->name === 'CType') {
            foreach (array_diff(array_column($config['items'] ?? [], 'value'), ['--div--']) as $type) {
                yield new self(NameKind::RecordType, (string) $type, 'value');
            }
        }
    }

    /**
     * @param array<mixed> $form a record type or palette
     * @return iterable<self>
     */
    private static function inForm(array $form): iterable
    {
        foreach (ShowItem::allOf($form) as $item) {
            if ($item->isPalette()) {
                yield new self(NameKind::Palette, (string) $item->palette, 'showitem');
            } elseif ($item->isField()) {
                $name = (string) preg_replace('/\s+/', ' ', $item->name);
                yield new self(NameKind::FormField, $name, 'showitem');
            }
        }
    }

    /** @return list<string> */
    private static function listIn(mixed $setting): array
    {
        return GeneralUtility::trimExplode(',', FieldSummary::text($setting), true);
    }
}
