<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Paging;
use DevMcp\Context\Permit;
use DevMcp\Simulation\Form\FormReader;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class FormDescribeTool extends BuiltInTool
{
    public function __construct(private FormReader $reader) {}

    public static function definition(): Definition
    {
        return new Definition(
            'form_describe',
            'The fields and items that a backend user sees in an edit form, and why one is missing.',
            [
                'table' => Argument::text()->required(),
                'uid' => Argument::number(least: 1),
                'pageId' => Argument::number('With type, for a new record'),
                'type' => Argument::text(),
                'user' => Argument::text('A uid or username'),
                'field' => Argument::text(),
                'offset' => Argument::offset(),
            ],
            [
                'user' => Field::text('Whose form it is. Only an admin, or a server without `--user`, may name another.'),
                'denied' => Field::object('Why the user gets no form at all, and where that is set.'),
                'type' => Field::text('The record type.'),
                'missing' => Field::table('The fields of this type that are not shown, or the one asked for: the kind of reason, the reason and its place.'),
                'missingItems' => Field::table('With `field`: the same for its items.'),
                'items' => Field::table('With `field`: the items shown.'),
                'fields' => Field::table('The fields shown, in order.'),
                'more' => Field::more(),
            ],
            canMiss: true,
            scope: Permit::Content,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        return Paging::fit($this->reader->describe((string) $arguments->text('table'), $arguments), ['missing', 'fields', 'missingItems', 'items'], $arguments);
    }
}
