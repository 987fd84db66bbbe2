<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major;

/**
 * @internal
 */
final class ViewDefaults implements Major\ViewDefaults
{
    public function pageViewBringsContent(): bool
    {
        return false;
    }

    public function previewSpreadsRow(): bool
    {
        return true;
    }

    public function moduleVariables(): array
    {
        return [
            'docHeader',
            'moduleId',
            'moduleName',
            'moduleClass',
            'uiBlock',
            'flashMessageQueueIdentifier',
            'formTag',
        ];
    }
}
