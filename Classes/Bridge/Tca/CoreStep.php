<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

/**
 * The steps in which core itself writes to the TCA, each with the words that stand in place of a file.
 *
 * @internal
 */
enum CoreStep: string
{
    case Enrichment = 'core, from ctrl';
    case Migration = 'core, TCA migration';
    case Preparation = 'core, TCA preparation';
}
