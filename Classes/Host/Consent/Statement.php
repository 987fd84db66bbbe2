<?php

declare(strict_types=1);

namespace DevMcp\Host\Consent;

use TYPO3\CMS\Core\Utility\StringUtility;

/**
 * Short-lived statements between the backend and the HTTP server. `src/http/oauth/statement.rs` is the other half.
 *
 * @internal
 */
final class Statement
{
    /** Null without an encryption key, since anyone could then sign. */
    public static function secret(): ?string
    {
        $key = (string) ($GLOBALS['TYPO3_CONF_VARS']['SYS']['encryptionKey'] ?? '');

        return $key === '' ? null : hash_hmac('sha256', 'typo3-dev-mcp consent', $key);
    }

    /** @param array<string, mixed> $content */
    public static function sign(string $purpose, array $content): string
    {
        $payload = StringUtility::base64urlEncode(json_encode($content, JSON_THROW_ON_ERROR));

        return "$payload." . self::signature($purpose, $payload);
    }

    /** @return array<string, mixed>|null null if it is forged or has expired */
    public static function open(string $purpose, string $statement): ?array
    {
        $parts = explode('.', $statement, 2);
        if (count($parts) !== 2 || self::secret() === null) {
            return null;
        }
        [$payload, $signature] = $parts;
        if (!hash_equals(self::signature($purpose, $payload), $signature)) {
            return null;
        }
        $content = json_decode((string) StringUtility::base64urlDecode($payload), true);
        $expires = $content['expires'] ?? 0;

        return $expires > time() ? $content : null;
    }

    private static function signature(string $purpose, string $payload): string
    {
        $signature = hash_hmac('sha256', "$purpose.$payload", (string) self::secret(), true);

        return StringUtility::base64urlEncode($signature);
    }
}
