<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

/**
 * What an edit form shows and what it leaves out.
 *
 * @internal
 */
final readonly class FormDescription
{
    /**
     * @param array<FormField> $shown by name
     * @param array<list<Reason>> $missingFields by name
     * @param array<list<Reason>> $missingItems by value; only where one field was asked for
     */
    public function __construct(
        public string $type,
        public array $shown,
        public array $missingFields,
        public array $missingItems = [],
    ) {}
}
