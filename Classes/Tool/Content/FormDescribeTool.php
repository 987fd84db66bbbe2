<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Context\Permit;
use DevMcp\Runtime\Native\Core;
use DevMcp\Simulation\Form\FormDescription;
use DevMcp\Simulation\Form\FormField;
use DevMcp\Simulation\Form\FormItem;
use DevMcp\Simulation\Form\FormReader;
use DevMcp\Simulation\Form\FormSubjects;
use DevMcp\Simulation\Form\Reason;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class FormDescribeTool extends BuiltInTool
{
    private const PAGED = ['missing', 'fields', 'missingItems', 'items'];

    public function __construct(private FormSubjects $subjects, private FormReader $reader) {}

    public static function definition(): Definition
    {
        return new Definition(
            'form_describe',
            'The fields and items a backend user sees in an edit form, and why one is missing.',
            [
                'table' => Argument::text()->required(),
                'uid' => Argument::number(least: 1),
                'pageId' => Argument::number('With type, for a new record'),
                'type' => Argument::text(),
                'user' => Argument::text('Uid or username'),
                'field' => Argument::text(),
                'offset' => Argument::offset(),
            ],
            [
                'user' => Field::text(
                    'Whose form it is. Only an admin, or a server without `--user`, may name another.',
                ),
                'denied' => Field::object('Why the user gets no form at all, and where that is set.'),
                'type' => Field::text('The record type.'),
                'missing' => Field::table(
                    'The fields of this type that are not shown, or the one asked for. Each reason that hides one '
                    . 'has a row, with its kind and its place.',
                    ['field', 'kind', 'reason', 'at'],
                ),
                'missingItems' => Field::table(
                    'With `field`: the same for its items.',
                    ['value', 'kind', 'reason', 'at'],
                ),
                'items' => Field::table('With `field`: the items shown.', ['value', 'label']),
                'fields' => Field::table('The fields shown, in order.', ['field', 'label', 'tab', 'readOnly', 'items']),
                'more' => Field::more(),
            ],
            canMiss: true,
            scope: Permit::Content,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $subject = $this->subjects->find(
            (string) $arguments->text('table'),
            $arguments->number('uid'),
            $arguments->number('pageId'),
            $arguments->text('type'),
        );
        $field = $arguments->text('field');
        if ($field !== null) {
            $field = Miss::unlessKey($field, $GLOBALS['TCA'][$subject->table]['columns'], "field of $subject->table");
        }
        $user = $this->reader->actAs($arguments->text('user'));
        $form = $this->reader->describe($subject, $field);
        if ($form instanceof Reason) {
            return ['user' => $user, 'denied' => Lean::of(self::reason($form))];
        }
        $answer = ['user' => $user, ...self::form($form, $field)];

        return Paging::fit($answer, self::PAGED, $arguments, unitOf: self::unitOf(...));
    }

    /** @param array<string, mixed> $row */
    private static function unitOf(string $table, array $row): ?string
    {
        return match ($table) {
            'missing' => $row['field'],
            'missingItems' => $row['value'],
            default => null,
        };
    }

    /** @return array<string, mixed> */
    private static function form(FormDescription $form, ?string $onlyField): array
    {
        $fields = [];
        foreach ($form->shown as $field) {
            $fields[] = self::field($field, withItems: $onlyField === null);
        }

        return [
            'type' => $form->type,
            ...Lean::of([
                'missing' => self::reasons('field', $form->missingFields),
                'items' => self::items($form->shown[$onlyField ?? '']->items ?? []),
                'missingItems' => self::reasons('value', $form->missingItems),
            ]),
            'fields' => Table::of($fields),
        ];
    }

    /** @return array<string, mixed> */
    private static function field(FormField $field, bool $withItems): array
    {
        return [
            'field' => $field->name,
            'label' => $field->label,
            'tab' => $field->tab,
            'readOnly' => $field->isReadOnly ?: null,
            'items' => $withItems ? Core::shorten(implode(', ', array_column($field->items, 'value')), 120) : null,
        ];
    }

    /** @param list<FormItem> $items */
    private static function items(array $items): Table
    {
        $rows = [];
        foreach ($items as $item) {
            $rows[] = ['value' => $item->value, 'label' => Core::shorten($item->label, 100)];
        }

        return Table::of($rows);
    }

    /** @param array<list<Reason>> $reasons by what goes into the first column */
    private static function reasons(string $column, array $reasons): Table
    {
        $rows = [];
        foreach ($reasons as $name => $ofOne) {
            foreach ($ofOne as $reason) {
                $rows[] = [$column => (string) $name, ...self::reason($reason)];
            }
        }

        return Table::of($rows);
    }

    /** @return array<string, string> */
    private static function reason(Reason $reason): array
    {
        return ['kind' => $reason->kind->value, 'reason' => $reason->text, 'at' => (string) $reason->at];
    }
}
