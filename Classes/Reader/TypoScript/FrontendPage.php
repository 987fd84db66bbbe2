<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use Psr\Http\Message\ServerRequestInterface;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;

/**
 * A page in one language, as the frontend knows it just before it compiles TypoScript.
 *
 * @internal
 */
final readonly class FrontendPage
{
    /**
     * @param list<array<string, mixed>> $templates the sys_template rows, from the root down
     * @param array<string, mixed> $variables for conditions
     * @param string|null $note why a visitor would not get this page
     */
    public function __construct(
        public int $uid,
        public Site $site,
        public SiteLanguage $language,
        public ServerRequestInterface $request,
        public array $templates,
        public array $variables,
        public ?string $note,
    ) {}
}
