<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Database;

use Doctrine\DBAL\Driver;

/**
 * The middleware that puts every connection of a child on a LimitedDriver.
 *
 * @internal
 */
final class SessionLimits implements Driver\Middleware
{
    private const NAME = 'devmcp/session-limits';

    /** For the connections that are made from now on, also by the site's own code. */
    public static function register(): void
    {
        $GLOBALS['TYPO3_CONF_VARS']['DB']['globalDriverMiddlewares'][self::NAME] = ['target' => self::class];
    }

    /**
     * @param array<mixed> $configuration TYPO3_CONF_VARS
     * @return array<mixed> as the site has it
     */
    public static function removeFrom(array $configuration): array
    {
        unset($configuration['DB']['globalDriverMiddlewares'][self::NAME]);

        return $configuration;
    }

    public function wrap(Driver $driver): Driver
    {
        return new LimitedDriver($driver);
    }
}
