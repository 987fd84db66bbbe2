<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Request;

use Psr\Http\Message\ServerRequestInterface;
use Psr\Http\Message\UriInterface;
use TYPO3\CMS\Core\Cache\CacheManager;
use TYPO3\CMS\Core\Context\Context;
use TYPO3\CMS\Core\Context\UserAspect;
use TYPO3\CMS\Core\Context\WorkspaceAspect;
use TYPO3\CMS\Core\Core\Environment;
use TYPO3\CMS\Core\Http\NormalizedParams;
use TYPO3\CMS\Core\Http\ServerRequest;
use TYPO3\CMS\Core\Http\ServerRequestFactory;
use TYPO3\CMS\Core\Locking\LockFactory;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Makes this process look like a web server's. Otherwise asset URLs break, and some extensions rebuild their assets.
 *
 * @internal
 */
final class WebEnvironment
{
    public static function enter(UriInterface $uri): ServerRequestInterface
    {
        $public = Environment::getPublicPath();
        Environment::initialize(
            context: Environment::getContext(),
            cli: false,
            composerMode: Environment::isComposerMode(),
            projectPath: Environment::getProjectPath(),
            publicPath: $public,
            varPath: Environment::getVarPath(),
            configPath: Environment::getConfigPath(),
            currentScript: "$public/index.php",
            os: 'UNIX',
        );
        chdir($public);
        unset($_SERVER['argv'], $_SERVER['argc']);
        $_SERVER = self::variables($uri) + $_SERVER;
        $_SERVER['DOCUMENT_ROOT'] = $public;
        $_SERVER['SCRIPT_FILENAME'] = "$public/index.php";
        parse_str($uri->getQuery(), $_GET);
        unset($GLOBALS['BE_USER'], $GLOBALS['LANG']);
        GeneralUtility::flushInternalRuntimeCaches();
        // A web request that waits for a lock of ours could hold one that we wait for.
        GeneralUtility::makeInstance(LockFactory::class)->addLockingStrategy(NoLock::class);

        return ServerRequestFactory::fromGlobals();
    }

    /** Makes the context that of a request without a backend user, in the live workspace. */
    public static function signOut(): void
    {
        $context = GeneralUtility::makeInstance(Context::class);
        $context->setAspect('backend.user', new UserAspect());
        $context->setAspect('workspace', new WorkspaceAspect());
        // It holds pages and rootlines as the user saw them.
        GeneralUtility::makeInstance(CacheManager::class)->getCache('runtime')->flush();
    }

    /** A site's base may be a bare path. */
    public static function absolute(UriInterface $uri): UriInterface
    {
        return $uri->withHost($uri->getHost() ?: 'localhost')->withScheme($uri->getScheme() ?: 'http');
    }

    public static function request(UriInterface $uri): ServerRequestInterface
    {
        $server = self::variables($uri);

        return (new ServerRequest($uri, 'GET', null, [], $server))
            ->withAttribute('normalizedParams', NormalizedParams::createFromServerParams($server));
    }

    /** @return array<string, string> */
    private static function variables(UriInterface $uri): array
    {
        $isSecure = $uri->getScheme() === 'https';
        $usualPort = $isSecure ? 443 : 80;

        return [
            'REQUEST_METHOD' => 'GET',
            'REQUEST_URI' => ($uri->getPath() ?: '/') . ($uri->getQuery() === '' ? '' : '?' . $uri->getQuery()),
            'QUERY_STRING' => $uri->getQuery(),
            'HTTP_HOST' => $uri->withUserInfo('')->getAuthority(),
            'HTTP_USER_AGENT' => 'typo3-dev-mcp',
            'HTTPS' => $isSecure ? 'on' : 'off',
            'SERVER_NAME' => $uri->getHost(),
            'SERVER_PORT' => (string) ($uri->getPort() ?? $usualPort),
            'SERVER_PROTOCOL' => 'HTTP/1.1',
            'SCRIPT_NAME' => '/index.php',
            'PHP_SELF' => '/index.php',
            'REMOTE_ADDR' => '127.0.0.1',
        ];
    }
}
