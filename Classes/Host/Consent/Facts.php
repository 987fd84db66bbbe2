<?php

declare(strict_types=1);

namespace DevMcp\Host\Consent;

use TYPO3\CMS\Core\Core\Environment;

/**
 * What the HTTP server needs to know of the installation.
 *
 * @internal
 */
final class Facts
{
    /**
     * @param list<mixed> $sites each with its configuration first
     * @return array{context: string, consentSecret: ?string, backendUrl: ?string}
     */
    public static function of(array $sites): array
    {
        return [
            'context' => (string) Environment::getContext(),
            'consentSecret' => Statement::secret(),
            'backendUrl' => self::backendUrl($sites),
        ];
    }

    /** @param list<mixed> $sites */
    private static function backendUrl(array $sites): ?string
    {
        $entryPoint = (string) ($GLOBALS['TYPO3_CONF_VARS']['BE']['entryPoint'] ?? '/typo3');
        if (str_contains($entryPoint, '://')) {
            return $entryPoint;
        }
        $configurations = array_column($sites, 0);
        $bases = [getenv('DDEV_PRIMARY_URL'), ...array_column($configurations, 'base')];
        foreach ($bases as $base) {
            if (is_string($base) && preg_match('#^https?://[^/]+#', $base, $origin) === 1) {
                return $origin[0] . '/' . ltrim($entryPoint, '/');
            }
        }

        return null;
    }
}
