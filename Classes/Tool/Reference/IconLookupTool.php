<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Reader\Backend\Icon;
use DevMcp\Reader\Backend\IconCatalog;
use DevMcp\Reader\Backend\IconFiles;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class IconLookupTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(private LookupAnswers $answers, private IconCatalog $icons) {}

    public static function withoutTypo3(Installation $installation): self
    {
        $files = new IconFiles(new Folders($installation), $installation);

        return new self(LookupAnswers::withoutTypo3($installation), new IconCatalog($files, null));
    }

    public static function definition(): Definition
    {
        return new Definition(
            'icon_lookup',
            'Finds registered icons by name or plain words, or validates identifiers.',
            ['query' => Argument::text(), 'identifiers' => Argument::texts(), 'offset' => Argument::offset()],
            LookupAnswers::fields(
                'Identifier, what it is an alias of, its source and its registration. '
                . 'One with a `fault` cannot be drawn, and does not count as found.',
                ['identifier', 'aliasOf', 'deprecated', 'source', 'at', 'fault'],
            ),
            canMiss: true,
            scope: Permit::Reference,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $answer = $this->answers->answer($this->icons, $arguments, 'identifiers', self::row(...));
        if (isset($answer['found']) && in_array('fault', $answer['matches']->columns, true)) {
            $answer['found'] = false;
        }

        return LookupAnswers::fit($answer, $arguments);
    }

    /** @return array<string, mixed> */
    private static function row(Icon $icon): array
    {
        return [
            'identifier' => $icon->identifier,
            'aliasOf' => $icon->aliasOf,
            'deprecated' => $icon->deprecated,
            'source' => $icon->source,
            'at' => $icon->at(),
            'fault' => $icon->missingOption === null ? null : "It has no $icon->missingOption, so drawing it throws.",
        ];
    }
}
