<?php

declare(strict_types=1);

namespace DevMcp\Host\Consent;

use DevMcp\Bridge\Access\SessionUser;
use Psr\Http\Message\ResponseFactoryInterface;
use Psr\Http\Message\ResponseInterface;
use Psr\Http\Message\ServerRequestInterface;
use TYPO3\CMS\Backend\Attribute\AsController;
use TYPO3\CMS\Backend\Routing\UriBuilder;
use TYPO3\CMS\Backend\Template\ModuleTemplateFactory;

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

    public function __construct(
        private ModuleTemplateFactory $views,
        private UriBuilder $uris,
        private ResponseFactoryInterface $responses,
    ) {}

    /** The route's token guards the form against other sites. */
    public function main(ServerRequestInterface $request): ResponseInterface
    {
        $signed = $request->getQueryParams()['question'] ?? '';
        $question = is_string($signed) ? Question::open($signed) : null;
        if ($question === null) {
            return $this->refuse($request, 'This request has expired or is not valid. Begin again in your client.');
        }
        $user = SessionUser::current();
        if ($user->isSwitchedTo) {
            return $this->refuse($request, 'You have switched to this user. Only they can give their consent.');
        }
        if ($request->getMethod() === 'POST') {
            return $this->answer($question, $user, (array) $request->getParsedBody());
        }

        return $this->page($request, [
            'question' => $question,
            'scopes' => $this->offeredScopes($question, $user),
            'username' => $user->username,
            'action' => $this->uris->buildUriFromRoute('devmcp_consent', ['question' => $question->signed]),
        ]);
    }

    /** @param array<mixed> $form */
    private function answer(Question $question, SessionUser $user, array $form): ResponseInterface
    {
        $granted = [];
        if (isset($form['allow'])) {
            $ticked = (array) ($form['scopes'] ?? []);
            $granted = array_keys(array_intersect_key($this->offeredScopes($question, $user), $ticked));
        }
        $consent = Statement::sign('consent', [
            'flow' => $question->flow,
            'user' => $user->uid,
            'username' => $user->username,
            'scopes' => $granted,
            'expires' => time() + self::SECONDS_TO_RETURN,
        ]);

        return $this->responses->createResponse(303)->withHeader('Location', "$question->returnTo?consent=$consent");
    }

    /** @return array<string, string> each with its meaning */
    private function offeredScopes(Question $question, SessionUser $user): array
    {
        $scopes = array_intersect_key(self::SCOPES, array_flip($question->scopes));
        if (!$user->isAdmin) {
            unset($scopes['system']);
        }

        return $scopes;
    }

    private function refuse(ServerRequestInterface $request, string $problem): ResponseInterface
    {
        return $this->page($request, ['problem' => $problem])->withStatus(400);
    }

    /** @param array<string, mixed> $variables */
    private function page(ServerRequestInterface $request, array $variables): ResponseInterface
    {
        $view = $this->views->create($request);
        $view->getDocHeaderComponent()->disable();

        return $view->assignMultiple($variables)->renderResponse('Consent');
    }
}
