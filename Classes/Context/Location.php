<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * Where something stands: in a file, in a record, or in a place that only words can name.
 * An answer shows it as text, such as `ext_localconf.php:12` or `pages:3:TSconfig:2`.
 *
 * @internal
 */
final readonly class Location implements \JsonSerializable, \Stringable
{
    /** @param string $name the text of the location without its line */
    private function __construct(public LocationKind $kind, public string $name, public ?int $line) {}

    /** @param string $file as Installation::relative() gives it. Installation::locate() takes an absolute path. */
    public static function inFile(string $file, ?int $line = null): self
    {
        return new self(LocationKind::File, $file, $line);
    }

    public static function inRecord(string $table, int $uid, ?string $field = null, ?int $line = null): self
    {
        return new self(LocationKind::Record, $field === null ? "$table:$uid" : "$table:$uid:$field", $line);
    }

    /** @param string $words such as "core's default" */
    public static function described(string $words): self
    {
        return new self(LocationKind::Description, $words, null);
    }

    /** Another line of the same file or field. */
    public function atLine(?int $line): self
    {
        return new self($this->kind, $this->name, $line);
    }

    /** The path from the project's root. Null if this is no file. */
    public function file(): ?string
    {
        return $this->kind === LocationKind::File ? $this->name : null;
    }

    /** Null if this is no record. */
    public function table(): ?string
    {
        return $this->kind === LocationKind::Record ? explode(':', $this->name)[0] : null;
    }

    /** Null if this is no record. */
    public function uid(): ?int
    {
        return $this->kind === LocationKind::Record ? (int) explode(':', $this->name)[1] : null;
    }

    public function __toString(): string
    {
        return $this->line === null ? $this->name : "$this->name:$this->line";
    }

    public function jsonSerialize(): string
    {
        return (string) $this;
    }
}
