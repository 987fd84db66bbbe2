<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Boot;

use DevMcp\Context\Server;
use TYPO3\CMS\Core\Error\ErrorHandler as Typo3ErrorHandler;

/**
 * Throws on the same PHP errors as the site's handler, but writes the others to stderr, not to the logs.
 *
 * @internal
 */
final class ErrorHandler
{
    /** @var (\Closure(int, string): void)|null gets what is not thrown, in place of stderr */
    public static ?\Closure $listener = null;

    public static function install(): void
    {
        $previous = set_error_handler(null);
        $sites = is_array($previous) ? $previous[0] : null;
        $exceptional = $sites instanceof Typo3ErrorHandler ? (new \ReflectionProperty($sites, 'exceptionalErrors'))->getValue($sites) : 0;
        set_exception_handler(null);
        // PHP would print a fatal error before it has been masked.
        ini_set('display_errors', '0');
        ini_set('log_errors', '0');
        set_error_handler(static function (int $level, string $message, string $file, int $line) use ($exceptional): bool {
            $isDeprecation = $level === E_DEPRECATED || $level === E_USER_DEPRECATED;
            // Libraries silence their deprecations, for a handler to collect them.
            if ((error_reporting() & $level) === 0 && $level !== E_USER_DEPRECATED) {
                return true;
            }
            if (!$isDeprecation && ($level & ($exceptional | E_USER_ERROR)) !== 0) {
                throw new \ErrorException($message, 0, $level, $file, $line);
            }
            if (self::$listener !== null) {
                (self::$listener)($level, $level === E_USER_DEPRECATED ? $message : "$message in $file:$line");
            } elseif (!$isDeprecation) {
                Server::warn("$message in $file:$line");
            }

            return true;
        });
    }
}
