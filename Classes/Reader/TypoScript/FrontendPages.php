<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Request\WebEnvironment;
use DevMcp\Reader\Page\Visitor;
use DevMcp\Reader\Site\Sites;
use Psr\Http\Message\ServerRequestInterface;
use TYPO3\CMS\Core\Context\Context;
use TYPO3\CMS\Core\Context\LanguageAspectFactory;
use TYPO3\CMS\Core\Core\SystemEnvironmentBuilder;
use TYPO3\CMS\Core\Domain\Repository\PageRepository;
use TYPO3\CMS\Core\Exception\Page\RootLineException;
use TYPO3\CMS\Core\Routing\PageArguments;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;
use TYPO3\CMS\Core\Utility\GeneralUtility;
use TYPO3\CMS\Core\Utility\RootlineUtility;
use TYPO3\CMS\Frontend\Page\PageInformation;
use TYPO3\CMS\Frontend\Page\PageInformationFactory;

/**
 * Takes the steps of the frontend that TypoScript depends on. A whole request would be slow, and fail on hidden pages.
 *
 * @internal
 */
final readonly class FrontendPages
{
    /** Only TYPO3 13 has it. */
    private const CONTROLLER = 'TYPO3\CMS\Frontend\Controller\TypoScriptFrontendController';

    public function __construct(private Sites $sites, private Context $context, private Visitor $visitor, private PageInformationFactory $factory) {}

    /**
     * Runs the work in the context of an anonymous visitor.
     *
     * @template T
     * @param \Closure(FrontendPage): T $work
     * @return T
     */
    public function visit(?int $uid, ?string $language, \Closure $work): mixed
    {
        try {
            return $this->visitor->as(fn(): mixed => $work($this->resolve($uid ?? $this->sites->defaultPageId(), $language)));
        } catch (RootLineException $error) {
            throw new Miss('The page is not connected to the page tree: ' . $error->getMessage());
        } finally {
            unset($GLOBALS['TYPO3_REQUEST'], $GLOBALS['TSFE']);
        }
    }

    private function resolve(int $uid, ?string $wantedLanguage): FrontendPage
    {
        $record = $this->sites->existingPage($uid);
        if ($record['l10n_parent'] > 0) {
            return $this->resolve((int) $record['l10n_parent'], $wantedLanguage ?? (string) $record['sys_language_uid']);
        }
        $rootline = GeneralUtility::makeInstance(RootlineUtility::class, $uid)->get();
        $site = $this->sites->of($rootline) ?? throw new Miss("The page $uid belongs to no site, so it has no TypoScript.");
        $language = $wantedLanguage === null ? $site->getDefaultLanguage() : $this->sites->language($site, $wantedLanguage);
        $this->context->setAspect('language', $aspect = LanguageAspectFactory::createFromSiteLanguage($language));
        if ($aspect->getId() > 0) {
            $record = GeneralUtility::makeInstance(PageRepository::class)->getPageOverlay($record, $aspect);
            $rootline = GeneralUtility::makeInstance(RootlineUtility::class, $uid)->get();
        }
        $page = new PageInformation();
        $page->setId($uid);
        $page->setPageRecord($record);
        $page->setRootLine($rootline);
        $request = $GLOBALS['TYPO3_REQUEST'] = $this->request($site, $language, $page);
        foreach (['setSysTemplateRows', 'setLocalRootLine'] as $step) {
            (new \ReflectionMethod($this->factory, $step))->invoke($this->factory, $request, $page);
        }
        ksort($rootline);
        $variables = ['request' => $request, 'pageId' => $uid, 'page' => $record, 'fullRootLine' => $rootline]
            + ['localRootLine' => $page->getLocalRootLine(), 'site' => $site, 'siteLanguage' => $language] + $this->controller($page);
        $note = match (true) {
            !$site->isTypoScriptRoot() && $page->getSysTemplateRows() === [] => 'The site has no set and no TypoScript record, so the frontend fails.',
            (bool) $record['hidden'] => 'The page is hidden. This is what a preview would compile.',
            $aspect->getId() > 0 && $record['sys_language_uid'] <= 0 => 'The page has no translation into this language.',
            $record['doktype'] === PageRepository::DOKTYPE_SHORTCUT => 'The page is a shortcut. Visitors get the TypoScript of its target.',
            default => null,
        };
        return new FrontendPage($uid, $site, $language, $request, array_values($page->getSysTemplateRows()), $variables, $note);
    }

    private function request(Site $site, SiteLanguage $language, PageInformation $page): ServerRequestInterface
    {
        $uri = WebEnvironment::absolute($language->getBase()->withPath(rtrim($language->getBase()->getPath(), '/') . $page->getPageRecord()['slug']));

        return WebEnvironment::request($uri)
            ->withAttribute('applicationType', SystemEnvironmentBuilder::REQUESTTYPE_FE)
            ->withAttribute('site', $site)
            ->withAttribute('language', $language)
            ->withAttribute('routing', new PageArguments($page->getId(), '0', []))
            ->withAttribute('frontend.page.information', $page);
    }

    /**
     * @return array{tsfe?: object}
     */
    private function controller(PageInformation $page): array
    {
        if (!class_exists(self::CONTROLLER)) {
            return [];
        }
        // Its constructor needs a whole request.
        $controller = $GLOBALS['TSFE'] = unserialize(sprintf('O:%d:"%s":0:{}', strlen(self::CONTROLLER), self::CONTROLLER));
        [$controller->id, $controller->contentPid, $controller->page, $controller->rootLine] = [$page->getId(), $page->getId(), $page->getPageRecord(), $page->getRootLine()];
        return ['tsfe' => $controller];
    }
}
