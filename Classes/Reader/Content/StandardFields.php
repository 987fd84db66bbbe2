<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Tca\Description\FieldEntry;
use DevMcp\Reader\Tca\TcaReader;

/**
 * The fields that content types have in common: those of core's type "header", which has no content beside them.
 *
 * @internal
 */
final readonly class StandardFields
{
    private const BARE_TYPE = 'header';

    public function __construct(
        private TcaReader $tca,
        private Folders $folders,
        private Installation $installation,
        private Memo $memo,
    ) {}

    /**
     * @param list<FieldEntry> $fields those of the type
     * @return list<FieldEntry> those that it alone has or has changed, and those that the project has added
     */
    public function without(array $fields, ContentType $type): array
    {
        $standard = $this->memo->get([self::class], $this->read(...));
        $overrides = $GLOBALS['TCA']['tt_content']['types'][$type->recordType()]['columnsOverrides'] ?? [];
        $particular = [];
        foreach ($fields as $field) {
            $isStandard = ($standard[$field->name] ?? null) === (string) $field->palette;
            $isItsContent = $type->name === self::BARE_TYPE && $field->palette === 'headers';
            if (!$isStandard || $isItsContent || isset($overrides[$field->name])) {
                $particular[] = $field;
            }
        }

        return $particular;
    }

    /** @return array<string, string> the palette of each */
    private function read(): array
    {
        if (!isset($GLOBALS['TCA']['tt_content']['types'][self::BARE_TYPE])) {
            return [];
        }
        $ownExtensions = array_filter($this->folders->all(), $this->installation->isOwn(...));
        $palettes = [];
        foreach ($this->tca->fieldsOfType('tt_content', self::BARE_TYPE) as $field) {
            if ($field->type !== null && !isset($ownExtensions[(string) $field->addedBy])) {
                $palettes[$field->name] = (string) $field->palette;
            }
        }

        return $palettes;
    }
}
