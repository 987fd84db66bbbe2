<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * The content types that a page's TSconfig takes out of the form.
 *
 * @internal
 */
final readonly class RemovedTypes
{
    public function __construct(private Compiled $tsConfig) {}

    /**
     * The option that removes the type, with its place.
     */
    public function reason(string $column, string $type): ?string
    {
        foreach (['keepItems' => false, 'removeItems' => true] as $option => $removesListed) {
            $node = $this->tsConfig->root->at("TCEFORM.tt_content.$column.$option");
            if ($node?->value !== null && in_array($type, GeneralUtility::trimExplode(',', $node->value, true), true) === $removesListed) {
                return "$option at " . ($removesListed ? $this->firstListing($node, $type) : $node->lastWrite()?->at);
            }
        }
        return null;
    }

    /**
     * The line since which the list has held the type. Later lines may only have added others.
     */
    private function firstListing(Node $node, string $type): ?string
    {
        $at = null;
        foreach ($node->history as $write) {
            $at = in_array($type, GeneralUtility::trimExplode(',', (string) $write->value, true), true) ? ($write->via === [] ? $write->at : $at ?? $write->at) : null;
        }
        return $at;
    }
}
