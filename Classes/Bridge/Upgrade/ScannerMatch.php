<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Upgrade;

use PhpParser\Node;

/**
 * A use of old API of which the extension scanner is sure.
 *
 * @internal
 */
final readonly class ScannerMatch
{
    /**
     * @param Node $node what has matched
     * @param list<string> $changelogEntries the names of their files
     * @param bool $isAboutSignature whether it only objects to the arguments or annotations of a method
     * @param bool $isAboutName whether it objects to any use of the class, method, constant or variable
     */
    public function __construct(
        public Node $node,
        public int $line,
        public string $message,
        public array $changelogEntries,
        public bool $isAboutSignature,
        public bool $isAboutName,
    ) {}
}
