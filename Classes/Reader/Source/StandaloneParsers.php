<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source;

use DevMcp\Context\Files;

/**
 * The parsers that work while TYPO3 does not boot: those in the folder `Standalone/`, which have no constructor.
 *
 * @internal
 */
final class StandaloneParsers
{
    /** @return list<Parser> */
    public static function all(): array
    {
        $parsers = [];
        foreach (Files::glob(__DIR__, '/Standalone/*.php') as $file) {
            $class = __NAMESPACE__ . '\\Standalone\\' . basename($file, '.php');
            if (is_subclass_of($class, Parser::class)) {
                $parsers[] = new $class();
            }
        }

        return $parsers;
    }
}
