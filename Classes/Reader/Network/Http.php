<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Flag;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Http\RequestFactory;

/**
 * Asks through TYPO3's HTTP client, so that the site's proxy and certificates apply.
 *
 * @internal
 */
final readonly class Http
{
    private const SECONDS = 10;
    private const MAX_BYTES = 10_000_000;

    public function __construct(private RequestFactory $requests, private Installation $installation) {}

    /**
     * @param array<string, string> $headers
     * @return string|null null for a 404
     * @throws Failure if it could not ask
     */
    public function get(string $url, array $headers = []): ?string
    {
        $host = parse_url($url, PHP_URL_HOST);
        if (Flag::NoNetwork->isOn()) {
            throw new Failure("Could not ask $host: DEV_MCP_NO_NETWORK is set.");
        }
        $seconds = min(self::SECONDS, $this->installation->timeout / 4);
        $began = microtime(true);
        try {
            $response = $this->requests->request($url, 'GET', [
                'headers' => $headers,
                'timeout' => $seconds,
                'connect_timeout' => $seconds,
                'http_errors' => false,
                'allow_redirects' => ['max' => 5],
                'progress' => static fn(int|float $total, int|float $received) => max($total, $received) > self::MAX_BYTES ? throw new Failure('The reply is over 10 MB.') : null,
            ]);
        } catch (\Exception $error) {
            // Without curl, Guzzle calls a timeout "Connection refused".
            $cause = microtime(true) - $began < $seconds * 0.95 ? Core::shorten($error->getMessage(), 400) : "no reply within $seconds s.";
            throw new Failure("Could not ask $host: $cause Check the network and the site's HTTP settings, or try again.");
        }
        return match ($response->getStatusCode()) {
            200 => (string) $response->getBody(),
            404 => null,
            401, 403 => throw new Failure("Could not ask $host: it refused with status {$response->getStatusCode()}. Check its credentials in auth.json, and the site's proxy."),
            default => throw new Failure("Could not ask $host: it answered with status {$response->getStatusCode()}. Try again later."),
        };
    }

    /**
     * @param array<string, string> $headers
     * @return array<mixed>|null null for a 404
     */
    public function json(string $url, array $headers = []): ?array
    {
        $body = $this->get($url, $headers + ['Accept' => 'application/json']);
        $data = json_decode((string) $body, true);
        return $body === null || is_array($data) ? $data : throw self::unexpected($url, 'its reply is not JSON');
    }

    public static function unexpected(string $url, string $cause): Failure
    {
        return new Failure(sprintf('Could not ask %s: %s. A proxy may be in the way, or the service has changed.', parse_url($url, PHP_URL_HOST), $cause));
    }
}
