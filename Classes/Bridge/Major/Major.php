<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

use TYPO3\CMS\Core\Information\Typo3Version;

/**
 * The one place that tells the majors of TYPO3 apart.
 *
 * Whatever differs between them is an interface in this folder, with a class of the same name in `V13/` and in
 * `V14/`. The container injects the class for the installed major. PHPStan reads each folder against its own major.
 *
 * @internal
 */
final class Major
{
    /** The folder and namespace of the classes for the installed major. */
    public static function folder(): string
    {
        return 'V' . (new Typo3Version())->getMajorVersion();
    }

    /**
     * For code that runs before the container exists, or that is no service.
     *
     * @template T of object
     * @param class-string<T> $interface
     * @return class-string<T>
     */
    public static function implementationOf(string $interface): string
    {
        $class = __NAMESPACE__ . '\\' . self::folder() . substr($interface, strlen(__NAMESPACE__));
        if (!is_subclass_of($class, $interface)) {
            throw new \LogicException("$class must implement $interface.");
        }

        return $class;
    }
}
