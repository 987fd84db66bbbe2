<?php

declare(strict_types=1);

namespace DevMcp\Check;

use DevMcp\Reader\Source\Source;

/**
 * Judges one source by its text and by what TYPO3 has read while it booted, such as the TCA or the classes.
 * The result is kept until either changes. A rule that needs the database or other files is a CollectingRule.
 *
 * @internal
 */
interface FileRule extends Rule
{
    /** @return iterable<Problem> */
    public function check(Source $source): iterable;
}
