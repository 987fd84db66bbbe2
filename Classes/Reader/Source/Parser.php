<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source;

use Symfony\Component\DependencyInjection\Attribute\AutoconfigureTag;

/**
 * Turns a source into nodes. It runs at most once for a source, when the first rule asks for one of its kinds.
 *
 * @internal
 */
#[AutoconfigureTag(self::TAG)]
interface Parser
{
    public const TAG = 'devmcp.parser';

    public function language(): Language;

    /** @return list<class-string> the classes of its nodes, or their parents */
    public function kinds(): array;

    /**
     * Broken text is no reason to throw: it gives a SyntaxError node, and whatever else can still be read.
     *
     * @return iterable<object> every node, nested ones too, in the order of the text
     */
    public function parse(Source $source): iterable;
}
