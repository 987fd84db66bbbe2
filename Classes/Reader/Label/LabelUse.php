<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Context\Location;

/**
 * A place that asks for a label.
 *
 * @internal
 */
final readonly class LabelUse
{
    /**
     * @param bool $isGuarded whether the code has first asked what is installed
     * @param bool $readsTypoScript whether `_LOCAL_LANG` in TypoScript can supply the label as well
     * @param bool $namesItsResource false if the plugin that renders the template decides on the extension. The
     *     reference then has the default file of the template's own extension.
     * @param bool $isShown false where that is in doubt, as for the label of a column that is in no form
     */
    public function __construct(
        public LabelReference $reference,
        public Location $at,
        public bool $isGuarded = false,
        public bool $readsTypoScript = false,
        public bool $namesItsResource = true,
        public bool $isShown = true,
    ) {}
}
