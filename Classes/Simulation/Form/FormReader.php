<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Bridge\Access\Users;
use DevMcp\Context\Caller;
use DevMcp\Context\Refusal;
use DevMcp\Reader\Site\Sites;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * Describes what an edit form shows and what it leaves out.
 *
 * @internal
 */
final readonly class FormReader
{
    public function __construct(private EditForm $forms, private Reasons $reasons, private Users $users, private Sites $sites) {}

    /** @return array<string, mixed> */
    public function describe(string $table, Arguments $arguments): array
    {
        $table = Miss::unlessKey($table, array_filter($GLOBALS['TCA'], Rights::mayList(...), ARRAY_FILTER_USE_KEY), 'table');
        [$uid, $type] = [$arguments->number('uid'), $arguments->text('type')];
        $row = $uid === null ? null : Rights::record($table, $uid) ?? throw new Miss("There is no record $table:$uid.");
        if ($row !== null && ($type !== null || $arguments->number('pageId') !== null)) {
            throw new Failure('Give either uid, or pageId and type for a new record.');
        }
        $pageId = $row === null ? $arguments->number('pageId') ?? $this->sites->defaultPageId() : $row[$table === 'pages' ? 'uid' : 'pid'];
        if ($row === null && $pageId > 0) {
            $this->sites->existingPage($pageId);
        }
        $type = $type === null ? null : Miss::unlessKey($type, $GLOBALS['TCA'][$table]['types'] ?? [], "type of $table");
        $field = $arguments->text('field') === null ? null : Miss::unlessKey($arguments->text('field'), $GLOBALS['TCA'][$table]['columns'], "field of $table");
        $answer = ['user' => $this->actAs($arguments->text('user'))];
        $form = $this->forms->compile($table, $uid, $pageId, $type);
        if ($form instanceof \Exception) {
            return $answer + ['denied' => Lean::of(Reasons::forDenial($form))];
        }
        $listed = $this->forms->fields($form);
        $shown = array_filter($listed, static fn(array $each): bool => $each['isShown']);
        $missing = array_intersect($field === null ? array_keys($listed) : [$field], array_keys(array_diff_key($GLOBALS['TCA'][$table]['columns'], $shown)));
        $shown = $field === null ? $shown : array_intersect_key($shown, [$field => true]);

        return $answer + ['type' => (string) $form['recordTypeValue']] + Lean::of([
            'missing' => Table::of(array_map(fn(string $name): array => ['field' => $name] + $this->reasons->forField($form, $name, $listed[$name] ?? null), $missing)),
            ...$field !== null && $shown !== [] ? $this->items($form, $field) : [],
        ]) + ['fields' => Table::of(array_map(static fn(string $name, array $each): array => [
            'field' => $name,
            'label' => $each['label'],
            'tab' => $each['tab'],
            'readOnly' => ($form['processedTca']['columns'][$name]['config']['readOnly'] ?? false) ? true : null,
            'items' => $field === null ? Core::shorten(implode(', ', array_column(self::itemsOf($form['processedTca']['columns'][$name]), 'value')), 120) : null,
        ], array_keys($shown), $shown))];
    }

    private function actAs(?string $wanted): string
    {
        $caller = Caller::current()->user;
        if ($wanted === null || ($caller !== null && in_array($wanted, [$caller['username'], (string) $caller['uid']], true))) {
            if ($caller === null) {
                $this->users->becomeAnyAdmin();
            }

            return $caller['username'] ?? '(any admin)';
        }
        try {
            return Rights::isRestricted() ? throw new Failure('Only an admin may ask about another user.') : $this->users->become($wanted)['username'];
        } catch (Refusal $refusal) {
            throw new Miss($refusal->getMessage());
        }
    }

    /**
     * @param array<string, mixed> $form
     * @return array{items: Table, missingItems: Table}
     */
    private function items(array $form, string $field): array
    {
        $shown = self::itemsOf($form['processedTca']['columns'][$field]);
        $missing = array_diff(array_column(self::itemsOf($GLOBALS['TCA'][$form['tableName']]['columns'][$field]), 'value'), array_column($shown, 'value'));

        return ['items' => Table::of($shown), 'missingItems' => Table::of(array_map(fn(string $value): array => ['value' => $value] + $this->reasons->forItem($form, $field, $value), $missing))];
    }

    /**
     * @param array<string, mixed> $column
     * @return list<array{value: string, label: string}>
     */
    private static function itemsOf(array $column): array
    {
        $items = [];
        foreach (in_array($column['config']['type'] ?? '', ['select', 'radio', 'language'], true) ? $column['config']['items'] ?? [] : [] as $item) {
            array_push($items, ...isset($item['value']) && $item['value'] !== '--div--' ? [['value' => (string) $item['value'], 'label' => Core::shorten((string) $item['label'], 100)]] : []);
        }

        return $items;
    }
}
