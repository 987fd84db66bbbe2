<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

/**
 * What a site answers with for one status code.
 *
 * @internal
 */
final readonly class ErrorHandler
{
    /**
     * @param mixed $code as it is configured, which may be a number or a string
     * @param string $target a link, a template or a class, depending on the kind
     * @param string|null $page the title of the page, if the target is one
     */
    public function __construct(public mixed $code, public string $kind, public string $target, public ?string $page) {}
}
