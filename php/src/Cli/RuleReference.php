<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Cli;

use DevMcp\Runtime\Failure;

/**
 * What `devmcp rules` prints. The rules lie in Classes/, which the launcher does not know.
 *
 * @internal
 */
interface RuleReference
{
    /**
     * @param string|null $name a code to explain or a group to list; null lists all rules
     * @throws Failure if there is no such code or group
     */
    public function show(?string $name, bool $asJson): string;
}
