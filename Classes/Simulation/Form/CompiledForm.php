<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Reader\Tca\FieldSummary;
use DevMcp\Reader\Tca\FormPosition;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Backend\Form\FormDataProvider\EvaluateDisplayConditions;
use TYPO3\CMS\Backend\Form\NodeFactory;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * The data that core's form engine has gathered for one edit form.
 *
 * @internal
 */
#[Exclude]
final readonly class CompiledForm
{
    public string $table;
    public string $type;
    public int $pageId;

    /** @param array<string, mixed> $data */
    public function __construct(private array $data)
    {
        $this->table = $data['tableName'];
        $this->type = (string) $data['recordTypeValue'];
        $this->pageId = (int) $data['effectivePid'];
    }

    /**
     * The data holds far more columns than the form shows, so each field is rendered.
     *
     * @return array<FormField> those that the type lists, by name and in order
     */
    public function fields(): array
    {
        $fields = [];
        foreach (FormPosition::allOf($this->data['processedTca'], $this->type) as $position) {
            // A field may be listed twice, such as in a hidden palette and in the open.
            $isShownEarlier = $fields[$position->field]->isShown ?? false;
            if (!$isShownEarlier) {
                $fields[$position->field] = $this->fieldAt($position);
            }
        }

        return $fields;
    }

    /** @return array<string, mixed>|null null if the form engine has removed it */
    public function column(string $field): ?array
    {
        return $this->data['processedTca']['columns'][$field] ?? null;
    }

    /** @return array<mixed> what TCEFORM says of the field, for this user and type */
    public function tsConfigOf(string $field): array
    {
        return $this->data['pageTsConfig']['TCEFORM.']["$this->table."]["$field."] ?? [];
    }

    /** Whether a display condition would hide a field that the type does not list. */
    public function wouldHide(string $field, mixed $condition): bool
    {
        $data = $this->data;
        $data['processedTca']['columns'] = [$field => ['displayCond' => $condition, 'config' => ['type' => 'none']]];
        try {
            $data = GeneralUtility::makeInstance(EvaluateDisplayConditions::class)->addData($data);
        } catch (\RuntimeException) {
            // A broken condition stops the form, and hides nothing.
            return false;
        }

        return !isset($data['processedTca']['columns'][$field]);
    }

    public function isTranslation(): bool
    {
        $pointerField = $GLOBALS['TCA'][$this->table]['ctrl']['transOrigPointerField'] ?? '';
        // The value of a select or group field has become a list.
        $originals = (array) ($this->data['databaseRow'][$pointerField] ?? []);

        return (bool) ($originals[0] ?? false);
    }

    private function fieldAt(FormPosition $position): FormField
    {
        $column = $this->column($position->field);
        $palette = $this->data['processedTca']['palettes'][$position->palette ?? ''] ?? [];
        $isInHiddenPalette = (bool) ($palette['isHiddenPalette'] ?? false);

        return new FormField(
            name: $position->field,
            label: isset($column['label']) ? FieldSummary::text($column['label']) : null,
            tab: $position->tab === null ? null : $GLOBALS['LANG']->sL($position->tab),
            isShown: !$isInHiddenPalette && $column !== null && $this->renders($position->field),
            isInHiddenPalette: $isInHiddenPalette,
            isReadOnly: (bool) ($column['config']['readOnly'] ?? false),
            items: FormItem::allOf($column ?? []),
        );
    }

    private function renders(string $field): bool
    {
        $options = ['renderType' => 'singleFieldContainer', 'fieldName' => $field] + $this->data;
        $result = GeneralUtility::makeInstance(NodeFactory::class)->create($options)->render();

        return trim($result['html']) !== '';
    }
}
