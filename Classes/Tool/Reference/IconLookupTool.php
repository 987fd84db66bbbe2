<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Reader\Backend\IconCatalog;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class IconLookupTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(private Lookup $lookup, private IconCatalog $icons) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self(new Lookup($installation), new IconCatalog(new Folders($installation), $installation));
    }

    public static function definition(): Definition
    {
        return new Definition(
            'icon_lookup',
            'Finds registered icons by name or plain words, or validates many identifiers.',
            ['query' => Argument::text(), 'identifiers' => Argument::texts(), 'offset' => Argument::offset()],
            Lookup::fields('Identifier, what it is an alias of, its source and its registration.'),
            canMiss: true,
            scope: Permit::Reference,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        return Lookup::fit($this->lookup->answer('icons', $this->icons->things(...), $arguments, 'identifiers'), $arguments);
    }
}
