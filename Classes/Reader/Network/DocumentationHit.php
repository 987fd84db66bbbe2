<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

/**
 * A result of the search of docs.typo3.org.
 *
 * @internal
 */
final readonly class DocumentationHit
{
    /** @param string $text the beginning of the section */
    public function __construct(public string $title, public string $manual, public string $url, public string $text) {}
}
