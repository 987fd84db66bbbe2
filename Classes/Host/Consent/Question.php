<?php

declare(strict_types=1);

namespace DevMcp\Host\Consent;

use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * A client's request for access, as the HTTP server has signed it.
 *
 * @internal
 */
#[Exclude]
final readonly class Question
{
    /**
     * @param list<string> $scopes
     * @param string $returnTo the address of the HTTP server that takes the answer
     */
    private function __construct(
        public string $signed,
        public string $flow,
        public string $client,
        public string $redirectUri,
        public array $scopes,
        public string $returnTo,
    ) {}

    /** Null if it is forged or has expired. */
    public static function open(string $signed): ?self
    {
        $content = Statement::open('question', $signed);
        if ($content === null) {
            return null;
        }

        return new self(
            $signed,
            $content['flow'],
            $content['client'],
            $content['redirectUri'],
            $content['scopes'],
            $content['returnTo'],
        );
    }
}
