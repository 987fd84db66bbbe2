<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Request;

use Psr\Http\Message\ServerRequestInterface;
use TYPO3\CMS\Backend\Routing\Route;
use TYPO3\CMS\Core\Core\SystemEnvironmentBuilder;
use TYPO3\CMS\Core\Http\Uri;
use TYPO3\CMS\Core\Routing\SiteMatcher;

/**
 * The request that the form engine and DataHandler expect.
 *
 * @internal
 */
final readonly class BackendRequest
{
    public function __construct(private SiteMatcher $sites) {}

    public function enter(int $pageId): ServerRequestInterface
    {
        $route = new Route('/record/edit', ['packageName' => 'typo3/cms-backend', '_identifier' => 'record_edit']);
        $request = WebEnvironment::request(new Uri('http://localhost/typo3/record/edit'))
            ->withAttribute('applicationType', SystemEnvironmentBuilder::REQUESTTYPE_BE)
            ->withAttribute('route', $route)
            ->withAttribute('site', $this->sites->matchByPageId($pageId));
        $GLOBALS['TYPO3_REQUEST'] = $request;

        return $request;
    }
}
