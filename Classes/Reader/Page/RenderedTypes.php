<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Context\Memo;
use DevMcp\Reader\TypoScript\Compiled;

/**
 * The content types that a TypoScript setup can render.
 *
 * @internal
 */
final readonly class RenderedTypes
{
    public function __construct(private Memo $memo) {}

    /** @return array<string, true> by type */
    public function in(Compiled $setup): array
    {
        return $this->memo->get([self::class, $setup->key], static function () use ($setup): array {
            $types = [];
            foreach ($setup->root->at('tt_content')?->children() ?? [] as $type => $node) {
                if ($node->value !== null) {
                    $types[(string) $type] = true;
                }
            }

            return $types;
        });
    }
}
