<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript;

use Psr\Http\Message\ServerRequestInterface;

/**
 * A request to the frontend, just before TypoScript is compiled.
 *
 * @internal
 */
final readonly class PreparedRequest
{
    /**
     * @param list<array<string, mixed>> $templates the sys_template rows, from the root down
     * @param array<string, mixed> $variables for conditions
     * @param bool $hasTypoScript whether there is a set, a site's own file or a record to start from
     */
    public function __construct(
        public ServerRequestInterface $request,
        public array $templates,
        public array $variables,
        public bool $hasTypoScript,
    ) {}
}
