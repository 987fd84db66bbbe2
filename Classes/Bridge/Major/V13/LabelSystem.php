<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major\LabelSystem as LabelSystemInterface;
use TYPO3\CMS\Core\Localization\LanguageServiceFactory;

/**
 * @internal
 */
final readonly class LabelSystem implements LabelSystemInterface
{
    public function __construct(private LanguageServiceFactory $factory) {}

    public function isDomain(string $name): bool
    {
        return false;
    }

    public function domainsOf(string $extension): array
    {
        return [];
    }

    public function defaultFileOf(string $extension): string
    {
        return "EXT:$extension/Resources/Private/Language/locallang.xlf";
    }

    public function labelsOf(string $resource): array
    {
        return $this->factory->create('default')->getLabelsFromResource($resource);
    }

    public function overridesOf(string $file, string $language): array
    {
        $overrides = $GLOBALS['TYPO3_CONF_VARS']['SYS']['locallangXMLOverride'] ?? [];
        $files = $overrides[$language][$file] ?? $overrides[$file] ?? [];

        return is_array($files) ? array_values($files) : [];
    }
}
