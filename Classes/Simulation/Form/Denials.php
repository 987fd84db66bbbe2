<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Context\Location;
use TYPO3\CMS\Backend\Form\Exception\AccessDeniedEditInternalsException;
use TYPO3\CMS\Backend\Form\Exception\AccessDeniedException;
use TYPO3\CMS\Backend\Form\Exception\AccessDeniedTableModifyException;

/**
 * Why the current backend user gets no form at all.
 *
 * @internal
 */
final class Denials
{
    /** @param array<string, mixed> $row empty for a new record */
    public static function explain(AccessDeniedException $denial, string $table, array $row): Reason
    {
        if ($denial instanceof AccessDeniedTableModifyException) {
            return Reason::groupRight('No group may modify this table.', 'tables_modify');
        }
        if ($denial instanceof AccessDeniedEditInternalsException) {
            return self::inRecord($denial->getMessage(), $table, $row);
        }

        return new Reason(
            ReasonKind::GroupRight,
            "The page is outside the user's mounts, or its permissions forbid it. {$denial->getMessage()}",
            Location::described(Reason::inGroups('db_mountpoints') . ", or the page's perms_ fields"),
        );
    }

    /**
     * Core has one exception for all that a record's own values forbid, so its checks are repeated in its order.
     *
     * @param array<string, mixed> $row
     */
    private static function inRecord(string $message, string $table, array $row): Reason
    {
        $user = $GLOBALS['BE_USER'];
        $language = $row[$GLOBALS['TCA'][$table]['ctrl']['languageField'] ?? ''] ?? null;
        if ($language !== null && !$user->checkLanguageAccess($language)) {
            return Reason::groupRight("The record's language is not allowed.", 'allowed_languages');
        }
        foreach ($GLOBALS['TCA'][$table]['columns'] as $field => $column) {
            $needsRight = ($column['config']['type'] ?? null) === 'select' && isset($column['config']['authMode']);
            if ($needsRight && isset($row[$field]) && !$user->checkAuthMode($table, $field, $row[$field])) {
                $text = "No group allows a value that the record has: $message";

                return Reason::groupRight($text, 'explicit_allowdeny');
            }
        }

        return new Reason(ReasonKind::GroupRight, $message, null);
    }
}
