<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Boot;

use DevMcp\Context\Server;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Error\ErrorHandler as Typo3ErrorHandler;

/**
 * Throws on the same PHP errors as the site's handler, but writes the others to stderr, not to the logs.
 *
 * @internal
 */
#[Exclude]
final class ErrorHandler
{
    /** @var (\Closure(int, string): void)|null gets what is not thrown, in place of stderr */
    public static ?\Closure $listener = null;

    /** @param int $exceptionalLevels the levels of errors that the site turns into exceptions */
    private function __construct(private readonly int $exceptionalLevels) {}

    public static function install(): void
    {
        $handler = new self(self::exceptionalLevelsOf(set_error_handler(null)) | E_USER_ERROR);
        set_exception_handler(null);
        // PHP would print a fatal error before it has been masked.
        ini_set('display_errors', '0');
        ini_set('log_errors', '0');
        set_error_handler($handler->handle(...));
    }

    private static function exceptionalLevelsOf(?callable $handler): int
    {
        if (!is_array($handler) || !$handler[0] instanceof Typo3ErrorHandler) {
            return 0;
        }

        return (new \ReflectionProperty($handler[0], 'exceptionalErrors'))->getValue($handler[0]);
    }

    private function handle(int $level, string $message, string $file, int $line): bool
    {
        $isSilenced = (error_reporting() & $level) === 0;
        // Libraries silence their deprecations, for a handler to collect them.
        if ($isSilenced && $level !== E_USER_DEPRECATED) {
            return true;
        }
        $isDeprecation = $level === E_DEPRECATED || $level === E_USER_DEPRECATED;
        if (!$isDeprecation && ($level & $this->exceptionalLevels) !== 0) {
            throw new \ErrorException($message, 0, $level, $file, $line);
        }
        if (self::$listener !== null) {
            (self::$listener)($level, $level === E_USER_DEPRECATED ? $message : "$message in $file:$line");
        } elseif (!$isDeprecation) {
            Server::warn("$message in $file:$line");
        }

        return true;
    }
}
