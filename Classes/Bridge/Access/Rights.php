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
    public static function isRestricted(): bool
    {
        return Caller::current()->isEditor();
    }

    /** @param array<string, mixed> $page */
    public static function maySee(array $page): bool
    {
        return !self::isRestricted() || (self::isInWorkspace($page) && $GLOBALS['BE_USER']->isInWebMount($page) && $GLOBALS['BE_USER']->doesUserHaveAccess($page, Permission::PAGE_SHOW));
    }

    public static function mayList(string $table): bool
    {
        return !self::isRestricted() || $GLOBALS['BE_USER']->check('tables_select', $table);
    }

    /** Whether the field's value may be shown. */
    public static function mayRead(string $table, string $field): bool
    {
        return !self::isRestricted() || !($GLOBALS['TCA'][$table]['columns'][$field]['exclude'] ?? false) || $GLOBALS['BE_USER']->check('non_exclude_fields', "$table:$field");
    }

    public static function mayUse(int $language): bool
    {
        return !self::isRestricted() || $GLOBALS['BE_USER']->checkLanguageAccess($language);
    }

    public static function firstMount(): ?int
    {
        return self::isRestricted() ? (int) ($GLOBALS['BE_USER']->getWebmounts()[0] ?? throw new Miss('This user has no page mount.')) : null;
    }

    /**
     * A record outside the mounts is as absent as one that does not exist.
     *
     * @return array<string, mixed>|null
     */
    public static function record(string $table, int $uid, bool $orDeleted = false): ?array
    {
        $row = BackendUtility::getRecord($table, min($uid, 2 ** 31 - 1), '*', '', !$orDeleted);
        if ($row === null || !self::isRestricted()) {
            return $row;
        }
        $page = $table === 'pages' && !$orDeleted ? $row : BackendUtility::getRecord('pages', $row['pid']);
        $isOnRoot = $row['pid'] === 0 && ($GLOBALS['TCA'][$table]['ctrl']['security']['ignoreRootLevelRestriction'] ?? false);

        return self::isInWorkspace($row) && ($isOnRoot || ($page !== null && self::maySee($page))) ? $row : null;
    }

    /** @param array<string, mixed> $row */
    private static function isInWorkspace(array $row): bool
    {
        return in_array($row['t3ver_wsid'] ?? 0, [0, $GLOBALS['BE_USER']->workspace], true);
    }
}
