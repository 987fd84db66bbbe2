<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

/**
 * The record that a form is opened for.
 *
 * @internal
 */
final readonly class FormSubject
{
    /**
     * @param array<string, mixed> $row empty for a new record
     * @param string|null $type that of a new record
     */
    public function __construct(public string $table, public array $row, public int $pageId, public ?string $type) {}
}
