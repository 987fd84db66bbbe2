<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Context\Location;

/**
 * The FlexForm of a content type in short.
 *
 * @internal
 */
final readonly class FlexFormSummary
{
    /**
     * @param list<string> $fields
     * @param string|null $error why TYPO3 cannot read it
     */
    public function __construct(public ?Location $file, public array $fields, public ?string $error) {}
}
