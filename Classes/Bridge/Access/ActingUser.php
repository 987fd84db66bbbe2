<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Access;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Authentication\BackendUserAuthentication;
use TYPO3\CMS\Core\Context\Context;
use TYPO3\CMS\Core\Context\UserAspect;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * A backend user without a sign-in or a session. Loading one writes nothing.
 *
 * @internal
 */
#[Exclude]
final class ActingUser extends BackendUserAuthentication
{
    public function writeUC(): void {}

    public function setAndSaveSessionData($key, $data): void
    {
        $this->setSessionData($key, $data);
    }

    public function setWorkspace($workspaceId): void
    {
        if (!$this->setTemporaryWorkspace($workspaceId)) {
            $this->setDefaultWorkspace();
        }
        $this->checkWorkspaceCurrent_cache = null;
    }

    /** @param array<string, mixed> $row */
    public function load(array $row): void
    {
        $this->user = $row;
        $this->initializeUserSessionManager();
        $GLOBALS['BE_USER'] = $this;
        GeneralUtility::makeInstance(Context::class)->setAspect('backend.user', new UserAspect($this));
        $this->unpack_uc();
        $this->fetchGroupData();
        $this->backendSetUC();
    }
}
