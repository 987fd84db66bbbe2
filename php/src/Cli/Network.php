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
        $proxies = implode(',', $input->values('trust-proxy'));

        return [
            'name' => 'http',
            'options' => [
                'address' => $input->optionalValue('http') ?? '',
                'url' => $input->value('url'),
                'backendUrl' => self::backendUrl($input),
                'tlsCert' => $input->value('tls-cert'),
                'tlsKey' => $input->value('tls-key'),
                'trustedProxies' => preg_split('/[\s,]+/', $proxies, flags: PREG_SPLIT_NO_EMPTY),
                'allowProduction' => $input->has('allow-production'),
            ],
        ];
    }

    /** @return array<string, mixed> */
    public static function token(Input $input): array
    {
        $action = $input->arguments[0] ?? '';
        $details = match ($action) {
            'create' => self::tokenToCreate($input),
            'list' => self::tokensToList($input),
            'revoke' => self::tokenToRevoke($input),
            default => throw new Failure('`token` takes create, list or revoke. See: devmcp help'),
        };

        return ['name' => 'token', 'action' => [$action => $details]];
    }

    private static function backendUrl(Input $input): ?string
    {
        $url = $input->value('backend-url') ?? '';
        if ($url === '') {
            return null;
        }
        if (preg_match('#^https?://[!-~]+$#D', $url) !== 1) {
            throw new Failure('--backend-url takes an address such as https://example.com/typo3');
        }

        return $url;
    }

    /** @return array{name: string, seconds: int} */
    private static function tokenToCreate(Input $input): array
    {
        $input->allow(1, ['user', 'scopes', 'expires', 'name']);

        return ['name' => $input->value('name') ?? '', 'seconds' => self::seconds($input->value('expires') ?? '30d')];
    }

    private static function tokensToList(Input $input): \stdClass
    {
        $input->allow(1);

        return new \stdClass();
    }

    private static function tokenToRevoke(Input $input): string
    {
        $input->allow(2);

        return $input->arguments[1] ?? throw new Failure('Name the id to revoke. `devmcp token list` shows them.');
    }

    private static function seconds(string $duration): int
    {
        $seconds = 0;
        if (preg_match('/^(\d{1,8}) ?([smhd])$/D', strtolower(trim($duration)), $parts) === 1) {
            $seconds = (int) $parts[1] * self::UNITS[$parts[2]];
        }
        if ($seconds === 0 || $seconds > 366 * self::UNITS['d']) {
            throw new Failure('--expires takes a time such as 90m, 12h or 30d, up to 366d.');
        }

        return $seconds;
    }
}
