<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Context\Location;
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

    /** Null if the page offers the type. */
    public function removalOf(ContentType $type): ?Removal
    {
        $options = $this->tsConfig->root->at("TCEFORM.tt_content.{$type->column()}");
        $kept = $options?->at('keepItems');
        if ($kept?->value !== null && !self::isListed($type, $kept->value)) {
            return new Removal('keepItems', $kept->lastWrite()?->location());
        }
        $removed = $options?->at('removeItems');
        if ($removed !== null && self::isListed($type, $removed->value)) {
            return new Removal('removeItems', self::firstListing($removed, $type));
        }

        return null;
    }

    /** The line since which the list has held the type. Later lines may only have added others. */
    private static function firstListing(Node $list, ContentType $type): ?Location
    {
        $first = null;
        foreach ($list->history as $write) {
            $setsWholeList = $write->via === [];
            if (!self::isListed($type, $write->value)) {
                $first = null;
            } elseif ($first === null || $setsWholeList) {
                $first = $write;
            }
        }

        return $first?->location();
    }

    private static function isListed(ContentType $type, ?string $list): bool
    {
        return in_array($type->name, GeneralUtility::trimExplode(',', (string) $list, true), true);
    }
}
