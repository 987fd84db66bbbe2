<?php

declare(strict_types=1);

namespace DevMcp\Host\Consent;

use Psr\Http\Message\ResponseInterface;
use Psr\Http\Message\ServerRequestInterface;
use TYPO3\CMS\Backend\Attribute\AsController;
use TYPO3\CMS\Backend\Routing\UriBuilder;
use TYPO3\CMS\Backend\Template\ModuleTemplateFactory;
use TYPO3\CMS\Core\Http\RedirectResponse;

/**
 * The page on which a signed-in user lets a client act for them. It stores nothing, and needs no native library.
 *
 * @internal
 */
#[AsController]
final readonly class ConsentController
{
    private const SECONDS_TO_RETURN = 60;
    private const SCOPES = [
        'reference' => 'Look up icons, labels, ViewHelpers, documentation and guides',
        'content' => 'Read the pages, content and forms that you can see',
        'write' => 'Create, change and delete records with your rights',
        'system' => "Read the installation's configuration, code, logs and whole database",
    ];

    public function __construct(private ModuleTemplateFactory $views, private UriBuilder $uris) {}

    /** The route's token guards the form against other sites. */
    public function main(ServerRequestInterface $request): ResponseInterface
    {
        $signed = $request->getQueryParams()['question'] ?? '';
        $question = is_string($signed) ? Statement::open('question', $signed) : null;
        $user = $GLOBALS['BE_USER'];
        $problem = match (true) {
            $question === null => 'This request has expired or is not valid. Begin again in your client.',
            $user->getOriginalUserIdWhenInSwitchUserMode() !== null => 'You have switched to this user. Only they can give their consent.',
            default => null,
        };
        $view = $this->views->create($request);
        $view->getDocHeaderComponent()->disable();
        if ($question === null || $problem !== null) {
            return $view->assign('problem', $problem)->renderResponse('Consent')->withStatus(400);
        }
        $scopes = array_intersect_key(self::SCOPES, array_flip(array_diff($question['scopes'], $user->isAdmin() ? [] : ['system'])));
        if ($request->getMethod() !== 'POST') {
            $action = $this->uris->buildUriFromRoute('devmcp_consent', ['question' => $signed]);

            return $view->assignMultiple(['question' => $question, 'scopes' => $scopes, 'username' => $user->user['username'], 'action' => $action])->renderResponse('Consent');
        }
        $form = (array) $request->getParsedBody();
        $granted = isset($form['allow']) ? array_keys(array_intersect_key($scopes, (array) ($form['scopes'] ?? []))) : [];
        $consent = ['flow' => $question['flow'], 'user' => $user->user['uid'], 'username' => $user->user['username'], 'scopes' => $granted, 'expires' => time() + self::SECONDS_TO_RETURN];

        return new RedirectResponse("$question[returnTo]?consent=" . Statement::sign('consent', $consent), 303);
    }
}
