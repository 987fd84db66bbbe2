<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major;

/**
 * @internal
 */
final class PageRecords implements Major\PageRecords
{
    public function linkOf(array $page): string
    {
        // The column is missing until the database has been updated from 13.
        return (string) ($page['link'] ?? '');
    }

    public function typeOf(array $content): string
    {
        return (string) $content['CType'];
    }
}
