<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Access;

use DevMcp\Answer\Miss;
use DevMcp\Context\Caller;
use TYPO3\CMS\Backend\Utility\BackendUtility;
use TYPO3\CMS\Core\Type\Bitmask\Permission;

/**
 * What the caller may see of pages and records. Only an editor is restricted.
 *
 * @internal
 */
final class Rights
{
    private const HIGHEST_UID = 2 ** 31 - 1;

    public static function isRestricted(): bool
    {
        return Caller::current()->isEditor();
    }

    /** @param array<string, mixed> $page */
    public static function maySee(array $page): bool
    {
        if (!self::isRestricted()) {
            return true;
        }

        return self::isInWorkspace($page)
            && $GLOBALS['BE_USER']->isInWebMount($page)
            && $GLOBALS['BE_USER']->doesUserHaveAccess($page, Permission::PAGE_SHOW);
    }

    public static function mayList(string $table): bool
    {
        return !self::isRestricted() || $GLOBALS['BE_USER']->check('tables_select', $table);
    }

    /** Whether the field's value may be shown. */
    public static function mayRead(string $table, string $field): bool
    {
        $isExcluded = (bool) ($GLOBALS['TCA'][$table]['columns'][$field]['exclude'] ?? false);
        if (!$isExcluded || !self::isRestricted()) {
            return true;
        }

        return $GLOBALS['BE_USER']->check('non_exclude_fields', "$table:$field");
    }

    public static function mayUse(int $language): bool
    {
        return !self::isRestricted() || $GLOBALS['BE_USER']->checkLanguageAccess($language);
    }

    /** Null for a caller who is not restricted. */
    public static function firstMount(): ?int
    {
        if (!self::isRestricted()) {
            return null;
        }
        $mount = $GLOBALS['BE_USER']->getWebmounts()[0] ?? throw new Miss('This user has no page mount.');

        return (int) $mount;
    }

    /**
     * A record outside the mounts is as absent as one that does not exist.
     *
     * @return array<string, mixed>|null
     */
    public static function record(string $table, int $uid, bool $orDeleted = false): ?array
    {
        $row = BackendUtility::getRecord($table, min($uid, self::HIGHEST_UID), '*', '', !$orDeleted);
        if ($row === null || !self::isRestricted()) {
            return $row;
        }
        if (!self::isInWorkspace($row)) {
            return null;
        }
        if ($row['pid'] === 0 && self::isOpenOnRootLevel($table)) {
            return $row;
        }
        // A deleted page lies in no mount, so its parent decides.
        $page = $table === 'pages' && !$orDeleted ? $row : BackendUtility::getRecord('pages', $row['pid']);

        return $page !== null && self::maySee($page) ? $row : null;
    }

    private static function isOpenOnRootLevel(string $table): bool
    {
        return (bool) ($GLOBALS['TCA'][$table]['ctrl']['security']['ignoreRootLevelRestriction'] ?? false);
    }

    /** @param array<string, mixed> $row */
    private static function isInWorkspace(array $row): bool
    {
        return in_array($row['t3ver_wsid'] ?? 0, [0, $GLOBALS['BE_USER']->workspace], true);
    }
}
