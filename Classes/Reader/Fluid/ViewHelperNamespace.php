<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

/**
 * A PHP namespace of ViewHelpers, with the prefix that templates give it.
 *
 * @internal
 */
final readonly class ViewHelperNamespace
{
    /** @param bool $isGlobal whether a template can use it without declaring it */
    public function __construct(public string $prefix, public string $phpNamespace, public bool $isGlobal) {}

    public static function addressOf(string $phpNamespace): string
    {
        return 'http://typo3.org/ns/' . strtr($phpNamespace, '\\', '/');
    }

    public function holds(string $class): bool
    {
        return str_starts_with($class, "$this->phpNamespace\\");
    }

    /** Such as f:link.page. */
    public function nameOf(string $class): string
    {
        $segments = explode('\\', substr($class, strlen($this->phpNamespace) + 1, -strlen('ViewHelper')));

        return "$this->prefix:" . implode('.', array_map(lcfirst(...), $segments));
    }

    /** The attribute that a template needs. Null if it needs none. */
    public function xmlns(): ?string
    {
        return $this->isGlobal ? null : sprintf('xmlns:%s="%s"', $this->prefix, self::addressOf($this->phpNamespace));
    }
}
