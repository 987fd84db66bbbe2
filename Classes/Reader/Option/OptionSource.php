<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option;

use Symfony\Component\DependencyInjection\Attribute\AutoconfigureTag;

/**
 * Answers for one language of configuration what may stand at a position.
 *
 * @internal
 */
#[AutoconfigureTag(self::TAG)]
interface OptionSource
{
    public const TAG = 'devmcp.option_source';

    /** The name by which a caller chooses it, such as `typoscript` or `tca`. */
    public function language(): string;

    /**
     * @param string $path keys with dots between them, such as `IMAGE.file`
     * @return Options|null null if there is no such position
     */
    public function optionsAt(string $path): ?Options;

    /** @return list<string> the paths to begin with, for a caller who gave none or a wrong one */
    public function starts(): array;
}
