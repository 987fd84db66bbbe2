<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Bridge\Request\BackendRequest;
use DevMcp\Context\Fault;
use DevMcp\Reader\Tca\RecordTypes;
use DevMcp\Runtime\Failure;
use DevMcp\Simulation\Sandbox\Sandbox;
use TYPO3\CMS\Backend\Form\Exception\AccessDeniedException;
use TYPO3\CMS\Backend\Form\FormDataCompiler;
use TYPO3\CMS\Backend\Form\FormDataGroup\TcaDatabaseRecord;
use TYPO3\CMS\Backend\Form\NodeFactory;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * The edit form of the current backend user, from core's form engine. Its data holds far more columns than it
 * shows, so each field is rendered.
 *
 * @internal
 */
final readonly class EditForm
{
    public function __construct(private BackendRequest $request, private Sandbox $sandbox) {}

    /**
     * @param int|null $uid null for a new record
     * @return array<string, mixed>|AccessDeniedException
     */
    public function compile(string $table, ?int $uid, int $pageId, ?string $type): array|AccessDeniedException
    {
        // Elements create thumbnails and store their state.
        $this->sandbox->enter();
        $typeField = $GLOBALS['TCA'][$table]['ctrl']['type'] ?? null;
        $input = ['request' => $this->request->enter($pageId), 'tableName' => $table, 'vanillaUid' => $uid ?? $pageId, 'command' => $uid === null ? 'new' : 'edit']
            + ($type === null || $typeField === null ? [] : ['defaultValues' => [$table => [$typeField => $type]]]);
        try {
            return GeneralUtility::makeInstance(FormDataCompiler::class)->compile($input, GeneralUtility::makeInstance(TcaDatabaseRecord::class));
        } catch (\Exception $error) {
            return $error instanceof AccessDeniedException ? $error : throw new Failure('The edit form fails: ' . Fault::of($error)->describe());
        }
    }

    /**
     * @param array<string, mixed> $form
     * @return array<string, array{label: ?string, tab: ?string, isShown: bool, isInHiddenPalette: bool}> the fields that the type lists, in order
     */
    public function fields(array $form): array
    {
        [$tca, $fields, $tab] = [$form['processedTca'], [], null];
        foreach (RecordTypes::split($tca['types'][$form['recordTypeValue']]['showitem'] ?? '') as [$name, $label, $palette]) {
            $tab = $name === '--div--' ? $GLOBALS['LANG']->sL((string) $label) : $tab;
            $isHidden = $name === '--palette--' && ($tca['palettes'][$palette]['isHiddenPalette'] ?? false);
            foreach ($name === '--palette--' ? RecordTypes::split($tca['palettes'][$palette]['showitem'] ?? '') : [[$name]] as [$field]) {
                if (!str_starts_with($field, '--') && !($fields[$field]['isShown'] ?? false)) {
                    $isShown = !$isHidden && isset($tca['columns'][$field]) && self::renders($form, $field);
                    $fields[$field] = ['label' => $tca['columns'][$field]['label'] ?? null, 'tab' => $tab, 'isShown' => $isShown, 'isInHiddenPalette' => $isHidden];
                }
            }
        }

        return $fields;
    }

    /** @param array<string, mixed> $form */
    private static function renders(array $form, string $field): bool
    {
        return trim(GeneralUtility::makeInstance(NodeFactory::class)->create(['renderType' => 'singleFieldContainer', 'fieldName' => $field] + $form)->render()['html']) !== '';
    }
}
