<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Php;

use DevMcp\Context\Location;
use PhpParser\Node\Stmt;

/**
 * A method, with the class or trait that declares it.
 *
 * @internal
 */
final readonly class Method
{
    private const FRAMEWORK = '/^TYPO3(Fluid|\\\\CMS\\\\(Core|Extbase|Frontend|Fluid|Backend))\\\\/';

    public function __construct(public ClassCode $owner, public Stmt\ClassMethod $node) {}

    public function location(): Location
    {
        return $this->owner->file->atLine($this->node->name->getStartLine());
    }

    /** The work of TYPO3's own methods is known by their signatures, not by their bodies. */
    public function isOfTypo3(): bool
    {
        return preg_match(self::FRAMEWORK, $this->owner->name) === 1;
    }
}
