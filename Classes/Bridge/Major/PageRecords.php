<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

/**
 * The fields of pages and of their content that differ between the majors.
 *
 * @internal
 */
interface PageRecords
{
    /** @param array<string, mixed> $page one whose type is a link */
    public function linkOf(array $page): string;

    /**
     * The CType, followed by the plugin where a second field names it.
     *
     * @param array<string, mixed> $content
     */
    public function typeOf(array $content): string;
}
