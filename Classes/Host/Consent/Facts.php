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
        $bases = preg_filter('#^(https?://[^/]+).*#', '$1', [(string) getenv('DDEV_PRIMARY_URL'), ...array_column(array_column($sites, 0), 'base')]);
        $entry = (string) ($GLOBALS['TYPO3_CONF_VARS']['BE']['entryPoint'] ?? '/typo3');

        return [
            'context' => (string) Environment::getContext(),
            'consentSecret' => Statement::secret(),
            'backendUrl' => str_contains($entry, '://') ? $entry : ($bases === [] ? null : reset($bases) . '/' . ltrim($entry, '/')),
        ];
    }
}
