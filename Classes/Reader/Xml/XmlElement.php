<?php

declare(strict_types=1);

namespace DevMcp\Reader\Xml;

/**
 * An element of an XML file. Names are without a namespace prefix, except those of attributes.
 *
 * @internal
 */
final readonly class XmlElement
{
    /**
     * @param list<string> $path the names from the root element down to this one
     * @param array<string, string> $attributes
     * @param string $text what stands directly in it, with any white space
     * @param int $line where its start tag begins
     * @param list<self> $children
     */
    public function __construct(
        public string $name,
        public array $path,
        public array $attributes,
        public string $text,
        public int $line,
        public array $children,
    ) {}

    /** The first element at that path below this one. */
    public function child(string $name, string ...$further): ?self
    {
        foreach ($this->children as $child) {
            if ($child->name === $name) {
                return $further === [] ? $child : $child->child(...$further);
            }
        }

        return null;
    }
}
