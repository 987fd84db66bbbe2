<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Bridge\Tca\TcaKey;

/**
 * A CType, or on TYPO3 13 a plugin of the type "list".
 *
 * @internal
 */
final readonly class ContentType
{
    public function __construct(
        public string $name,
        public bool $isListPlugin,
        public ?string $label,
        public ?string $group,
        public ?string $extension,
    ) {}

    /** The column of tt_content that holds its name. */
    public function column(): string
    {
        return $this->isListPlugin ? 'list_type' : 'CType';
    }

    public function item(): TcaKey
    {
        return TcaKey::item('tt_content', $this->column(), $this->name);
    }

    /** The record type whose form it has. */
    public function recordType(): string
    {
        return $this->isListPlugin ? 'list' : $this->name;
    }

    /** The TypoScript path below which it is rendered. */
    public function parentPath(): string
    {
        return $this->isListPlugin ? 'tt_content.list.20' : 'tt_content';
    }
}
