<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use TYPO3\CMS\Core\Context\Context;
use TYPO3\CMS\Core\Context\UserAspect;
use TYPO3\CMS\Core\Context\VisibilityAspect;
use TYPO3\CMS\Core\Context\WorkspaceAspect;

/**
 * The context of an anonymous visitor. The console's would include hidden and expired records.
 *
 * @internal
 */
final readonly class Visitor
{
    public function __construct(private Context $context) {}

    /**
     * @template T
     * @param \Closure(): T $work
     * @return T
     */
    public function as(\Closure $work): mixed
    {
        $before = [];
        foreach (['visibility', 'language', 'frontend.user', 'backend.user', 'workspace'] as $name) {
            $before[$name] = $this->context->getAspect($name);
        }
        $this->context->setAspect('visibility', new VisibilityAspect());
        $this->context->setAspect('frontend.user', new UserAspect(null, [0, -1]));
        $this->context->setAspect('backend.user', new UserAspect());
        $this->context->setAspect('workspace', new WorkspaceAspect(0));
        try {
            return $work();
        } finally {
            foreach ($before as $name => $aspect) {
                $this->context->setAspect($name, $aspect);
            }
        }
    }
}
