<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Bridge\TypoScript\Syntax\Statement;
use DevMcp\Reader\Option\TypoScript\Walk;
use DevMcp\Reader\Source\Source;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * A source with what is needed to judge its keys.
 *
 * @internal
 */
#[Exclude]
final readonly class Script
{
    /** @param list<Statement> $statements those that have a path, outside conditions on what is installed */
    public function __construct(
        public Source $source,
        public Role $role,
        public array $statements,
        public Walk $walk,
    ) {}
}
