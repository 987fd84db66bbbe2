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

    /**
     * @param FormField|null $listed null if the type does not list the field
     * @return non-empty-list<Reason> each is enough to hide it
     */
    public function forField(CompiledForm $form, string $field, ?FormField $listed): array
    {
        $column = $this->types->column($form->table, $field, $form->type);
        $reasons = [];
        if ($listed === null) {
            $reasons[] = $this->inType($form, "The type $form->type does not list it in showitem.");
        }
        $right = "$form->table:$field";
        if ((bool) ($column['exclude'] ?? false) && !$GLOBALS['BE_USER']->check('non_exclude_fields', $right)) {
            $groups = Reason::inGroups('non_exclude_fields');
            $text = "It is an exclude field, and no group allows it: add $right to $groups.";
            $reasons[] = $this->inColumn($form, $field, ReasonKind::Exclude, $text);
        }
        if ((bool) ($form->tsConfigOf($field)['disabled'] ?? false)) {
            $disables = static fn(string $value): bool => (bool) $value;
            array_push($reasons, ...$this->inTsConfig($form, $field, 'disabled', $disables));
        }
        if (isset($column['displayCond']) && self::conditionFails($form, $field, $column['displayCond'], $listed)) {
            $text = 'This does not hold: ' . Core::shorten(DisplayCondition::describe($column['displayCond']), 400);
            $reasons[] = $this->inColumn($form, $field, ReasonKind::DisplayCondition, $text);
        }
        $isUntranslatable = ($column['l10n_mode'] ?? null) === 'exclude' && ($column['l10n_display'] ?? '') === '';
        if ($isUntranslatable && $form->isTranslation()) {
            $text = 'l10n_mode excludes it from translations.';
            $reasons[] = $this->inColumn($form, $field, ReasonKind::Translation, $text);
        }
        if ($listed?->isInHiddenPalette === true) {
            $reasons[] = $this->inType($form, 'Its palette is a hidden one.');
        }
        $type = $column['config']['type'] ?? 'none';
        if ($reasons === [] || $type === 'passthrough') {
            $text = "Core renders nothing for it here (type $type).";
            $reasons[] = $this->inColumn($form, $field, ReasonKind::FormEngine, $text);
        }

        return $reasons;
    }

    /** @return non-empty-list<Reason> each is enough to hide it */
    public function forItem(CompiledForm $form, string $field, string $value): array
    {
        $options = $form->tsConfigOf($field);
        $isListed = static fn(string $list): bool => in_array($value, self::itemsIn($list), true);
        $isUnlisted = static fn(string $list): bool => !$isListed($list);
        $reasons = [];
        $user = $GLOBALS['BE_USER'];
        $needsRight = isset($GLOBALS['TCA'][$form->table]['columns'][$field]['config']['authMode']);
        if ($needsRight && !$user->checkAuthMode($form->table, $field, $value)) {
            $reasons[] = Reason::groupRight('No group allows it.', 'explicit_allowdeny');
        }
        if ($form->table === 'pages' && $field === 'doktype' && !$user->check('pagetypes_select', $value)) {
            $reasons[] = Reason::groupRight('No group allows it.', 'pagetypes_select');
        }
        foreach (['removeItems' => $isListed, 'keepItems' => $isUnlisted] as $option => $hides) {
            if (isset($options[$option]) && $hides($options[$option])) {
                array_push($reasons, ...$this->inTsConfig($form, $field, $option, $hides));
            }
        }
        $text = "An itemsProcFunc, a listener or the layout's column removes it.";

        return $reasons ?: [new Reason(ReasonKind::FormEngine, $text, null)];
    }

    /** The form engine has judged only the conditions of the fields that the type lists. */
    private static function conditionFails(
        CompiledForm $form,
        string $field,
        mixed $condition,
        ?FormField $listed,
    ): bool {
        return $listed === null ? $form->wouldHide($field, $condition) : $form->column($field) === null;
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

    /**
     * An option for the type wins over one for all, and User TSconfig over Page TSconfig. The one that wins comes
     * first, and then those that would hide it next.
     *
     * @param \Closure(string): bool $hides asked of the option's value
     * @return non-empty-list<Reason>
     */
    private function inTsConfig(CompiledForm $form, string $field, string $option, \Closure $hides): array
    {
        $roots = [
            ReasonKind::UserTsConfig->value => $this->userTsConfig->get()->root->at('page'),
            ReasonKind::PageTsConfig->value => $this->pageTsConfig->of($form->pageId)->root,
        ];
        $forAllTypes = "TCEFORM.$form->table.$field.$option";
        $reasons = [];
        foreach (["TCEFORM.$form->table.$field.types.$form->type.$option", $forAllTypes] as $path) {
            foreach ($roots as $kind => $root) {
                $write = $root?->at($path)?->lastWrite();
                if ($write === null) {
                    continue;
                }
                if ($reasons !== [] && !$hides((string) $write->value)) {
                    return $reasons;
                }
                $reasons[] = new Reason(ReasonKind::from($kind), $path, self::disclose($write->location()));
            }
        }
        $text = "$forAllTypes, under a condition or from a listener";

        return $reasons ?: [new Reason(ReasonKind::PageTsConfig, $text, null)];
    }

    /** @return list<string> */
    private static function itemsIn(string $list): array
    {
        return GeneralUtility::trimExplode(',', $list, true);
    }

    /** An editor learns nothing of the pages above the mounts. */
    private static function disclose(Location $at): Location
    {
        $isHidden = $at->table() === 'pages' && Rights::record('pages', (int) $at->uid()) === null;

        return $isHidden ? Location::described('a page further up') : $at;
    }
}
