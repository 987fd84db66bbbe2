<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Bridge\Access\Users;
use DevMcp\Context\Caller;
use DevMcp\Context\Refusal;
use DevMcp\Runtime\Failure;

/**
 * Describes the edit form of a backend user.
 *
 * @internal
 */
final readonly class FormReader
{
    public function __construct(private EditForm $forms, private Reasons $reasons, private Users $users) {}

    /**
     * Makes the user whose form is wanted the current one.
     *
     * @param string|null $wanted a uid or username; null for the caller
     * @return string the name to show
     */
    public function actAs(?string $wanted): string
    {
        $caller = Caller::current()->user;
        if ($caller === null && $wanted === null) {
            $this->users->becomeAnyAdmin();

            return '(any admin)';
        }
        if ($caller !== null && in_array($wanted, [null, $caller['username'], (string) $caller['uid']], true)) {
            return $caller['username'];
        }
        if (Rights::isRestricted()) {
            throw new Failure('Only an admin may ask about another user.');
        }
        try {
            return $this->users->become((string) $wanted)['username'];
        } catch (Refusal $refusal) {
            throw new Miss($refusal->getMessage());
        }
    }

    /**
     * @param string|null $field null for all
     * @return FormDescription|Reason the reason if the current user gets no form
     */
    public function describe(FormSubject $subject, ?string $field): FormDescription|Reason
    {
        $form = $this->forms->compile($subject);
        if ($form instanceof Reason) {
            return $form;
        }

        return $field === null ? $this->describeAll($form) : $this->describeField($form, $field);
    }

    private function describeAll(CompiledForm $form): FormDescription
    {
        $shown = [];
        $missing = [];
        foreach ($form->fields() as $field) {
            if ($field->isShown) {
                $shown[$field->name] = $field;
            } elseif (isset($GLOBALS['TCA'][$form->table]['columns'][$field->name])) {
                $missing[$field->name] = $this->reasons->forField($form, $field->name, $field);
            }
        }

        return new FormDescription($form->type, $shown, $missing);
    }

    private function describeField(CompiledForm $form, string $name): FormDescription
    {
        $field = $form->fields()[$name] ?? null;
        if ($field === null || !$field->isShown) {
            return new FormDescription($form->type, [], [$name => $this->reasons->forField($form, $name, $field)]);
        }
        $defined = array_column(FormItem::allOf($GLOBALS['TCA'][$form->table]['columns'][$name]), 'value');
        $missingItems = [];
        foreach (array_diff($defined, array_column($field->items, 'value')) as $value) {
            $missingItems[$value] = $this->reasons->forItem($form, $name, $value);
        }

        return new FormDescription($form->type, [$name => $field], [], $missingItems);
    }
}
