<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Bridge\Access\Rights;
use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Reader\Tca\TcaOrigins;
use DevMcp\Reader\Tca\RecordTypes;
use DevMcp\Reader\TypoScript\PageTsConfig;
use DevMcp\Reader\TypoScript\UserTsConfig;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Why the current backend user does not see a field or an item, and where that is set.
 *
 * @phpstan-type Reason array{kind: string, reason: string, at: ?string}
 *
 * @internal
 */
final readonly class Reasons
{
    public function __construct(private PageTsConfig $pageTsConfig, private UserTsConfig $userTsConfig, private TcaOrigins $origins, private RecordTypes $types) {}

    /**
     * @param array<string, mixed> $form
     * @param array{isInHiddenPalette: bool}|null $listed null if the type does not list the field
     * @return Reason
     */
    public function forField(array $form, string $field, ?array $listed): array
    {
        [$table, $type] = [$form['tableName'], (string) $form['recordTypeValue']];
        $column = $this->types->column($table, $field, $type);
        $inTca = $this->lastInTca($table, 'columns', $field);
        $original = $form['databaseRow'][$GLOBALS['TCA'][$table]['ctrl']['transOrigPointerField'] ?? ''] ?? null;

        return array_combine(['kind', 'reason', 'at'], match (true) {
            $listed === null => ['record type', "The type $type does not list it in showitem.", $this->lastInTca($table, 'types', $type)],
            ($column['exclude'] ?? false) && !$GLOBALS['BE_USER']->check('non_exclude_fields', "$table:$field")
                => ['exclude', "It is an exclude field, and no group allows it: add $table:$field to " . self::groups('non_exclude_fields') . '.', $inTca],
            (bool) ($form['pageTsConfig']['TCEFORM.']["$table."]["$field."]['disabled'] ?? false) => $this->inTsConfig($form, $field, 'disabled'),
            isset($column['displayCond']) && !isset($form['processedTca']['columns'][$field])
                => ['display condition', 'This does not hold: ' . Core::shorten(is_string($column['displayCond']) ? $column['displayCond'] : Core::encode($column['displayCond']), 400), $inTca],
            ($column['l10n_mode'] ?? '') === 'exclude' && (bool) (is_array($original) ? $original[0] ?? null : $original) => ['translation', 'l10n_mode excludes it from translations.', $inTca],
            $listed['isInHiddenPalette'] => ['record type', 'Its palette is a hidden one.', $this->lastInTca($table, 'types', $type)],
            default => ['form engine', 'Core renders nothing for it here (type ' . ($column['config']['type'] ?? 'none') . ').', $inTca],
        });
    }

    /**
     * @param array<string, mixed> $form
     * @return Reason
     */
    public function forItem(array $form, string $field, string $value): array
    {
        $table = $form['tableName'];
        $options = $form['pageTsConfig']['TCEFORM.']["$table."]["$field."] ?? [];
        $isListed = static fn(string $option): bool => in_array($value, GeneralUtility::trimExplode(',', $options[$option] ?? '', true), true);

        return array_combine(['kind', 'reason', 'at'], match (true) {
            $isListed('removeItems') => $this->inTsConfig($form, $field, 'removeItems'),
            isset($options['keepItems']) && !$isListed('keepItems') => $this->inTsConfig($form, $field, 'keepItems'),
            isset($GLOBALS['TCA'][$table]['columns'][$field]['config']['authMode']) && !$GLOBALS['BE_USER']->checkAuthMode($table, $field, $value)
                => ['group right', 'No group allows it.', self::groups('explicit_allowdeny')],
            "$table.$field" === 'pages.doktype' && !$GLOBALS['BE_USER']->check('pagetypes_select', $value) => ['group right', 'No group allows it.', self::groups('pagetypes_select')],
            default => ['form engine', "An itemsProcFunc, a listener or the layout's column removes it.", null],
        });
    }

    /** @return Reason */
    public static function forDenial(\Exception $denial): array
    {
        [$reason, $at] = match (true) {
            str_contains($denial::class, 'TableModify') => ['No group may modify this table.', self::groups('tables_modify')],
            str_contains($denial->getMessage(), 'authMode') => ['No group allows a value that the record has: ' . $denial->getMessage(), self::groups('explicit_allowdeny')],
            str_contains($denial->getMessage(), 'Language') => ["The record's language is not allowed.", self::groups('allowed_languages')],
            str_contains($denial::class, 'EditInternals') => [$denial->getMessage(), null],
            default => ["The page is outside the user's mounts, or its permissions forbid it. {$denial->getMessage()}", self::groups('db_mountpoints') . ", or the page's perms_ fields"],
        };

        return ['kind' => 'group right', 'reason' => $reason, 'at' => $at];
    }

    /**
     * User TSconfig wins over Page TSconfig, and an option for the type over one for all.
     *
     * @param array<string, mixed> $form
     * @return array{string, string, ?string}
     */
    private function inTsConfig(array $form, string $field, string $option): array
    {
        $trees = ['User TSconfig' => $this->userTsConfig->get()->root->at('page'), 'Page TSconfig' => $this->pageTsConfig->of((int) $form['effectivePid'])->root];
        foreach (["TCEFORM.$form[tableName].$field.types.$form[recordTypeValue].$option", "TCEFORM.$form[tableName].$field.$option"] as $path) {
            foreach ($trees as $kind => $tree) {
                $at = $tree?->at($path)?->lastWrite()?->at;
                if ($at !== null) {
                    $isForeign = preg_match('/^pages:(\d+)/', $at, $page) === 1 && Rights::record('pages', (int) $page[1]) === null;

                    return [$kind, $path, $isForeign ? 'a page further up' : $at];
                }
            }
        }

        return ['Page TSconfig', "TCEFORM.$form[tableName].$field.$option, under a condition or from a listener", null];
    }

    private function lastInTca(string $table, string $part, string $name): ?string
    {
        return $this->origins->lastEditOf(TcaKey::named($table, TcaPart::from($part), $name))?->__toString();
    }

    private static function groups(string $field): string
    {
        return $GLOBALS['BE_USER']->userGroupsUID === [] ? "$field of a group (the user has none)" : 'be_groups:' . implode(',', $GLOBALS['BE_USER']->userGroupsUID) . ":$field";
    }
}
