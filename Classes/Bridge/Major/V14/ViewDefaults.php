<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major;

/**
 * @internal
 */
final class ViewDefaults implements Major\ViewDefaults
{
    public function pageViewBringsContent(): bool
    {
        return true;
    }

    public function previewSpreadsRow(): bool
    {
        return false;
    }

    public function moduleVariables(): array
    {
        return [
            'docHeader',
            'moduleId',
            'moduleName',
            'moduleClass',
            'moduleLayout',
            'uiBlock',
            'flashMessageQueueIdentifier',
            'formTag',
        ];
    }
}
