<?php

declare(strict_types=1);

namespace DevMcp\Check\Legacy;

use DevMcp\Runtime\Failure;
use Symfony\Component\DependencyInjection\Attribute\AutoconfigureTag;

/**
 * One kind of fault that project_check looks for.
 *
 * @internal
 */
#[AutoconfigureTag(self::TAG)]
interface Check
{
    public const TAG = 'devmcp.check';

    /** What `checks` selects it by. Several may share a name. */
    public function name(): string;

    /**
     * It may find more than the scope covers.
     *
     * @return iterable<Finding>
     * @throws Failure if it cannot run
     */
    public function run(Scope $scope): iterable;
}
