<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Cli;

use DevMcp\Runtime\Failure;

/**
 * The command lines of `devmcp serve --http` and `devmcp token`.
 *
 * @internal
 */
final class Network
{
    private const UNITS = ['s' => 1, 'm' => 60, 'h' => 3600, 'd' => 86400];

    /** @return array<string, mixed> */
    public static function serve(Input $input): array
    {
        $input->allow(0, ['http', 'url', 'backend-url', 'tls-cert', 'tls-key', 'trust-proxy', 'allow-production']);
        if (preg_match('#^(https?://[!-~]+)?$#D', (string) $input->value('backend-url')) !== 1) {
            throw new Failure('--backend-url takes an address such as https://example.com/typo3');
        }

        return ['name' => 'http', 'options' => [
            'address' => $input->optionalValue('http') ?? '',
            'url' => $input->value('url'),
            'backendUrl' => $input->value('backend-url') ?: null,
            'tlsCert' => $input->value('tls-cert'),
            'tlsKey' => $input->value('tls-key'),
            'trustedProxies' => preg_split('/[\s,]+/', implode(',', $input->values('trust-proxy')), flags: PREG_SPLIT_NO_EMPTY),
            'allowProduction' => $input->has('allow-production'),
        ]];
    }

    /** @return array<string, mixed> */
    public static function token(Input $input): array
    {
        $action = $input->arguments[0] ?? '';
        $input->allow($action === 'revoke' ? 2 : 1, $action === 'create' ? ['user', 'scopes', 'expires', 'name'] : []);

        return ['name' => 'token', 'action' => [$action => match ($action) {
            'create' => ['name' => $input->value('name') ?? '', 'seconds' => self::seconds($input->value('expires') ?? '30d')],
            'list' => new \stdClass(),
            'revoke' => $input->arguments[1] ?? throw new Failure('Name the id to revoke. `devmcp token list` shows them.'),
            default => throw new Failure('`token` takes create, list or revoke. See: devmcp help'),
        }]];
    }

    private static function seconds(string $duration): int
    {
        $seconds = preg_match('/^(\d{1,8}) ?([smhd])$/D', strtolower(trim($duration)), $parts) === 1 ? (int) $parts[1] * self::UNITS[$parts[2]] : 0;

        return $seconds > 0 && $seconds <= 366 * self::UNITS['d'] ? $seconds : throw new Failure('--expires takes a time such as 90m, 12h or 30d, up to 366d.');
    }
}
