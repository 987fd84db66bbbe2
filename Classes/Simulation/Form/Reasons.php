<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Bridge\Access\Rights;
use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Context\Location;
use DevMcp\Reader\Tca\DisplayCondition;
use DevMcp\Reader\Tca\RecordTypes;
use DevMcp\Reader\Tca\TcaOrigins;
use DevMcp\Reader\TypoScript\PageTsConfig;
use DevMcp\Reader\TypoScript\UserTsConfig;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Why the current backend user does not see a field or an item, and where that is set.
 *
 * @internal
 */
final readonly class Reasons
{
    public function __construct(
        private PageTsConfig $pageTsConfig,
        private UserTsConfig $userTsConfig,
        private TcaOrigins $origins,
        private RecordTypes $types,
    ) {}

    /** @param FormField|null $listed null if the type does not list the field */
    public function forField(CompiledForm $form, string $field, ?FormField $listed): Reason
    {
        if ($listed === null) {
            return $this->inType($form, "The type $form->type does not list it in showitem.");
        }
        $column = $this->types->column($form->table, $field, $form->type);
        $right = "$form->table:$field";
        if ((bool) ($column['exclude'] ?? false) && !$GLOBALS['BE_USER']->check('non_exclude_fields', $right)) {
            $groups = Reason::inGroups('non_exclude_fields');
            $text = "It is an exclude field, and no group allows it: add $right to $groups.";

            return $this->inColumn($form, $field, ReasonKind::Exclude, $text);
        }
        if ((bool) ($form->tsConfigOf($field)['disabled'] ?? false)) {
            return $this->inTsConfig($form, $field, 'disabled');
        }
        if (isset($column['displayCond']) && $form->column($field) === null) {
            $text = 'This does not hold: ' . Core::shorten(DisplayCondition::describe($column['displayCond']), 400);

            return $this->inColumn($form, $field, ReasonKind::DisplayCondition, $text);
        }
        if (($column['l10n_mode'] ?? null) === 'exclude' && $form->isTranslation()) {
            return $this->inColumn($form, $field, ReasonKind::Translation, 'l10n_mode excludes it from translations.');
        }
        if ($listed->isInHiddenPalette) {
            return $this->inType($form, 'Its palette is a hidden one.');
        }
        $type = $column['config']['type'] ?? 'none';

        return $this->inColumn($form, $field, ReasonKind::FormEngine, "Core renders nothing for it here (type $type).");
    }

    public function forItem(CompiledForm $form, string $field, string $value): Reason
    {
        $options = $form->tsConfigOf($field);
        if (self::isListed($value, $options['removeItems'] ?? '')) {
            return $this->inTsConfig($form, $field, 'removeItems');
        }
        if (isset($options['keepItems']) && !self::isListed($value, $options['keepItems'])) {
            return $this->inTsConfig($form, $field, 'keepItems');
        }
        $user = $GLOBALS['BE_USER'];
        $needsRight = isset($GLOBALS['TCA'][$form->table]['columns'][$field]['config']['authMode']);
        if ($needsRight && !$user->checkAuthMode($form->table, $field, $value)) {
            return Reason::groupRight('No group allows it.', 'explicit_allowdeny');
        }
        if ($form->table === 'pages' && $field === 'doktype' && !$user->check('pagetypes_select', $value)) {
            return Reason::groupRight('No group allows it.', 'pagetypes_select');
        }
        $text = "An itemsProcFunc, a listener or the layout's column removes it.";

        return new Reason(ReasonKind::FormEngine, $text, null);
    }

    private function inType(CompiledForm $form, string $text): Reason
    {
        $at = $this->origins->lastEditOf(TcaKey::type($form->table, $form->type));

        return new Reason(ReasonKind::RecordType, $text, $at);
    }

    private function inColumn(CompiledForm $form, string $field, ReasonKind $kind, string $text): Reason
    {
        return new Reason($kind, $text, $this->origins->lastEditOf(TcaKey::column($form->table, $field)));
    }

    /** User TSconfig wins over Page TSconfig, and an option for the type over one for all. */
    private function inTsConfig(CompiledForm $form, string $field, string $option): Reason
    {
        $ofUser = $this->userTsConfig->get()->root->at('page');
        $ofPage = $this->pageTsConfig->of($form->pageId)->root;
        $forAllTypes = "TCEFORM.$form->table.$field.$option";
        foreach (["TCEFORM.$form->table.$field.types.$form->type.$option", $forAllTypes] as $path) {
            $write = $ofUser?->at($path)?->lastWrite();
            if ($write !== null) {
                return new Reason(ReasonKind::UserTsConfig, $path, self::disclose($write->location()));
            }
            $write = $ofPage->at($path)?->lastWrite();
            if ($write !== null) {
                return new Reason(ReasonKind::PageTsConfig, $path, self::disclose($write->location()));
            }
        }

        return new Reason(ReasonKind::PageTsConfig, "$forAllTypes, under a condition or from a listener", null);
    }

    /** An editor learns nothing of the pages above the mounts. */
    private static function disclose(Location $at): Location
    {
        $isHidden = $at->table() === 'pages' && Rights::record('pages', (int) $at->uid()) === null;

        return $isHidden ? Location::described('a page further up') : $at;
    }

    private static function isListed(string $value, string $list): bool
    {
        return in_array($value, GeneralUtility::trimExplode(',', $list, true), true);
    }
}
