<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Reader\Tca\RecordTypes;

/**
 * Whether the user may write a value, and whether DataHandler would store it as it is meant.
 *
 * @internal
 */
final readonly class ValueCheck
{
    private const PAGE_PERMISSIONS = ['perms_userid', 'perms_groupid', 'perms_user', 'perms_group', 'perms_everybody'];

    public function __construct(private RecordTypes $types, private FlexFormCheck $flexForms) {}

    /**
     * @param array<mixed> $row
     * @return list<string> the required fields of the record's type that have no default
     */
    public function requiredFields(string $table, array $row): array
    {
        $tca = $GLOBALS['TCA'][$table];
        $type = Change::typeOf($table, $row) ?? (string) array_key_first($tca['types'] ?? []);
        $required = [];
        foreach ($this->types->layout($table, $type) as $position) {
            if (!isset($tca['columns'][$position->field])) {
                continue;
            }
            $config = $this->types->column($table, $position->field, $type)['config'] ?? [];
            if ((bool) ($config['required'] ?? false) && !isset($config['default'])) {
                $required[] = $position->field;
            }
        }

        return $required;
    }

    /** @param array<mixed> $commands those of the same batch */
    public function problemWith(Change $change, string $field, KnownRecords $records, array $commands): ?string
    {
        if (!isset($GLOBALS['TCA'][$change->table]['columns'][$field])) {
            return self::problemWithUnknownField($change->table, $field);
        }
        $column = $this->types->column($change->table, $field, $change->type());
        $form = new FormRules($change, $field, $column);
        $problem = $form->problemWithTranslation() ?? self::problemWithAccess($change->table, $field, $form);
        if ($problem !== null) {
            return $problem;
        }
        $config = $form->config();
        $value = $change->valueOf($field);
        if ($config['type'] === 'flex') {
            return $this->flexForms->problemWith($change, $field, $records);
        }
        if (is_array($value)) {
            return in_array($config['type'], ['json', 'user'], true) ? null : 'It takes a text or a number.';
        }
        if ($config['type'] === 'none') {
            return 'A field of the type "none" stores nothing.';
        }

        return self::problemWithChoice($change->table, $field, $value, $form)
            ?? (new FieldRules($config, $records))->problemWith((string) $value)
            ?? $form->problemWithChildren((string) $value, $commands);
    }

    /** DataHandler takes a few fields that have no column in the TCA. */
    private static function problemWithUnknownField(string $table, string $field): ?string
    {
        $isPermission = $table === 'pages' && in_array($field, self::PAGE_PERMISSIONS, true);
        if ($field === 'l10n_state' || ($isPermission && !Rights::isRestricted())) {
            return null;
        }

        return Nearest::suggest($field, array_keys($GLOBALS['TCA'][$table]['columns']), 'The TCA has no such field.');
    }

    private static function problemWithAccess(string $table, string $field, FormRules $form): ?string
    {
        if (!Rights::isRestricted()) {
            return null;
        }
        if (!Rights::mayRead($table, $field) || $form->isLocked()) {
            return 'This user may not edit the field.';
        }
        if ($form->pointsToParent()) {
            return "Leave it out, and list this record in its parent's field.";
        }

        return null;
    }

    private static function problemWithChoice(string $table, string $field, mixed $value, FormRules $form): ?string
    {
        $user = $GLOBALS['BE_USER'];
        $config = $form->config();
        if ($config['type'] === 'language' && !$user->checkLanguageAccess($value)) {
            return 'This user may not use that language.';
        }
        $isWithheld = Rights::isRestricted() && $form->withholds((string) $value);
        $lacksRight = isset($config['authMode']) && !$user->checkAuthMode($table, $field, (string) $value);

        return $isWithheld || $lacksRight ? "This user may not use the value $value." : null;
    }
}
