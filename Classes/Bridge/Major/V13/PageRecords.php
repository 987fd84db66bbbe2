<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major;

/**
 * @internal
 */
final class PageRecords implements Major\PageRecords
{
    public function linkOf(array $page): string
    {
        return (string) $page['url'];
    }

    public function typeOf(array $content): string
    {
        $plugin = (string) $content['list_type'];

        return $plugin === '' ? (string) $content['CType'] : "$content[CType]/$plugin";
    }
}
