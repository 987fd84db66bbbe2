<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Includes\TsConfigIncludes;

/**
 * What core's UserTsConfigFactory computes for the current backend user, with origins.
 *
 * @internal
 */
final readonly class UserTsConfig
{
    public function __construct(private TsConfigIncludes $includes, private Compiler $compiler) {}

    public function get(): Compiled
    {
        $conditions = new Conditions(['page' => [], 'pageId' => 0]);

        return $this->compiler->compile($this->includes->ofUser($GLOBALS['BE_USER']), $conditions, null);
    }
}
