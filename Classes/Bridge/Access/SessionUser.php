<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Access;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Authentication\BackendUserAuthentication;

/**
 * The user who is signed in to the backend in a web request.
 *
 * @internal
 */
#[Exclude]
final readonly class SessionUser
{
    /**
     * @param bool $isSwitchedTo whether an admin has switched to this user and acts in their name
     */
    private function __construct(
        public int $uid,
        public string $username,
        public bool $isAdmin,
        public bool $isSwitchedTo,
    ) {}

    public static function current(): self
    {
        /** @var BackendUserAuthentication $user */
        $user = $GLOBALS['BE_USER'];

        return new self(
            (int) $user->getUserId(),
            (string) $user->getUserName(),
            $user->isAdmin(),
            $user->getOriginalUserIdWhenInSwitchUserMode() !== null,
        );
    }
}
