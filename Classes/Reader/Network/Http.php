<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Flag;
use DevMcp\Runtime\Native\Core;
use Psr\Http\Message\ResponseInterface;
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
        if (Flag::NoNetwork->isOn()) {
            throw self::couldNotAsk($url, 'DEV_MCP_NO_NETWORK is set.');
        }
        $response = $this->send($url, $headers);
        $status = $response->getStatusCode();

        return match ($status) {
            200 => (string) $response->getBody(),
            404 => null,
            401, 403 => throw self::couldNotAsk(
                $url,
                "it refused with status $status. Check its credentials in auth.json, and the site's proxy.",
            ),
            default => throw self::couldNotAsk($url, "it answered with status $status. Try again later."),
        };
    }

    /**
     * @param array<string, string> $headers
     * @return array<mixed>|null null for a 404
     */
    public function json(string $url, array $headers = []): ?array
    {
        $body = $this->get($url, $headers + ['Accept' => 'application/json']);
        if ($body === null) {
            return null;
        }
        $data = json_decode($body, true);
        if (!is_array($data)) {
            throw self::unexpected($url, 'its reply is not JSON');
        }

        return $data;
    }

    public static function unexpected(string $url, string $cause): Failure
    {
        return self::couldNotAsk($url, "$cause. A proxy may be in the way, or the service has changed.");
    }

    /** @param array<string, string> $headers */
    private function send(string $url, array $headers): ResponseInterface
    {
        $seconds = min(self::SECONDS, $this->installation->timeout / 4);
        $began = microtime(true);
        try {
            return $this->requests->request($url, 'GET', [
                'headers' => $headers,
                'timeout' => $seconds,
                'connect_timeout' => $seconds,
                'http_errors' => false,
                'allow_redirects' => ['max' => 5],
                'progress' => self::refuseLargeReply(...),
            ]);
        } catch (\Exception $error) {
            // Without curl, Guzzle calls a timeout "Connection refused".
            $hasTimedOut = microtime(true) - $began >= $seconds * 0.95;
            $cause = $hasTimedOut ? "no reply within $seconds s." : Core::shorten($error->getMessage(), 400);

            throw self::couldNotAsk($url, "$cause Check the network and the site's HTTP settings, or try again.");
        }
    }

    private static function refuseLargeReply(int|float $announced, int|float $received): void
    {
        if (max($announced, $received) > self::MAX_BYTES) {
            throw new Failure('The reply is over 10 MB.');
        }
    }

    private static function couldNotAsk(string $url, string $cause): Failure
    {
        $host = parse_url($url, PHP_URL_HOST);

        return new Failure("Could not ask $host: $cause");
    }
}
