<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TsConfig;

/**
 * Where TSconfig is read from a variable that holds only a part of it. What is read from the top needs no entry.
 *
 * @internal
 */
final class Readers
{
    /** The keys at the top that core reads. */
    public const TOP = [
        'mod', 'options', 'TCEMAIN', 'TCEFORM', 'TCAdefaults', 'RTE', 'auth', 'setup', 'admPanel', 'permissions',
        'colorPalettes', 'templates',
    ];

    private const LAYOUT = 'mod.web_layout.BackendLayouts.*';
    private const CELL = self::LAYOUT . '.config.backend_layout.rows.*.columns.*';
    private const GROUP = 'mod.wizards.newContentElement.wizardItems.*';

    /** By position, a pattern for a class's name, a space, and the name of the variable. */
    public const VARIABLES = [
        'TCEMAIN' => '/^(DataHandler TS[cC]onfig|DataMapProcessor tsConfig)$/',
        'TCEMAIN.permissions' => '/^PagePermissionAssembler tsconfig$/',
        'TCEMAIN.preview.*' => '/^PreviewUriBuilder previewConfiguration$/',
        'TCEFORM.*.*' => '/ (columnTsConfig|fieldTSConfig|tsConfigForField)$/',
        'mod.web_list' => '/^(\w*Record(List|LinkHandler)\w*|NewRecordController|DatabaseBrowser) \w*modTSconfig\w*$/',
        'mod.web_list.table' => '/ tableTSconfigOverTCA$/',
        'mod.web_layout' => '/^PageLayoutController moduleTsConfig$/',
        'mod.linkvalidator' => '/^(LinkValidatorController|ValidatorTask|LinkAnalyzer) (modT[sS]\w*|tsConfig)$/',
        'auth.mfa' => '/ mfaTsConfig$/',
        self::LAYOUT => '/^PageTsBackendLayoutDataProvider data$/',
    ];

    /** By position, keys that are read under a computed name or after the array has changed its form. */
    public const MORE = [
        'TCEMAIN' => 'permissions. table. default.',
        'TCEMAIN.table.*' => 'disablePrependAtCopy disableHideAtCopy',
        'TCEMAIN.preview' => 'disableButtonForDokType',
        'TCEMAIN.preview.*' => 'useDefaultLanguageRecord',
        'TCEMAIN.linkHandler.*' => 'handler label configuration. displayBefore displayAfter scanBefore scanAfter',
        'TCEMAIN.linkHandler.*.configuration' => 'storagePid hidePageTree pageTreeMountPoints',
        'TCEFORM.*.*.config' => 'size max readOnly cols rows wrap autoSizeMax maxitems minitems appearance. behaviour.'
            . ' elementBrowserEntryPoints. foreign_label foreign_selector foreign_unique symmetric_label cropVariants.'
            . ' ratios. enableCopyToClipboard',
        'mod.web_layout' => 'tt_content. defLangBinding',
        'mod.web_layout.tt_content' => 'preview.',
        self::LAYOUT => 'title icon',
        self::LAYOUT . '.config.backend_layout' => 'colCount rowCount',
        self::CELL => 'name colPos colspan rowspan identifier slideMode allowed. disallowed. maxitems',
        self::GROUP => 'header before after removeItems',
        self::GROUP . '.elements.*' => 'title description iconIdentifier iconOverlay tt_content_defValues. saveAndClose'
            . ' before after',
        'mod.wizards.newContentElement.wizardItems' => 'removeItems',
        'mod.web_list.tableDisplayOrder.*' => 'before after',
        'mod.web_info.fieldDefinitions.*' => 'label fields',
        'colorPalettes.colors.*' => 'value label',
        'options' => 'saveDocNew saveDocView showDuplicate',
        'RTE' => 'default. config.',
        'RTE.default' => 'preset',
        'RTE.config.*.*' => 'preset types.',
        'RTE.config.*.*.types.*' => 'preset',
    ];

    /** Positions that have the keys of another. */
    public const ALIKE = [
        'TCEMAIN.default' => 'TCEMAIN.table.*',
        'TCEMAIN.linkHandler.page' => 'TCEMAIN.linkHandler.*',
        'TCEFORM.*.*.types.*' => 'TCEFORM.*.*',
    ];

    /** Positions that have more keys than we find: the user's names, or those of RTE presets and of modules. */
    public const OPEN = [
        'mod', 'mod.wizards', 'RTE', 'RTE.default', 'RTE.config.*.*', 'RTE.config.*.*.types.*', 'setup.fields',
        'setup.override', 'setup.default', 'admPanel.enable', 'admPanel.hide', 'TCEMAIN.linkHandler.*.configuration',
        'TCAdefaults.*', 'TCEFORM.*.*.suggest', 'TCEFORM.suggest', 'permissions.file', 'options.liveSearch.actions',
    ];
}
