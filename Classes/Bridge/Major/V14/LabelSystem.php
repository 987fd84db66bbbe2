<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major\LabelSystem as LabelSystemInterface;
use Symfony\Component\Translation\Translator;
use TYPO3\CMS\Core\Cache\Frontend\NullFrontend;
use TYPO3\CMS\Core\Localization\LabelFileResolver;
use TYPO3\CMS\Core\Localization\LocalizationFactory;
use TYPO3\CMS\Core\Localization\TranslationDomainMapper;
use TYPO3\CMS\Core\Localization\TranslationDomainResolver;

/**
 * @internal
 */
final readonly class LabelSystem implements LabelSystemInterface
{
    public function __construct(
        private TranslationDomainMapper $mapper,
        private TranslationDomainResolver $domains,
        private LabelFileResolver $files,
    ) {}

    public function isDomain(string $name): bool
    {
        return $this->domains->isValidDomainName($name);
    }

    public function domainsOf(string $extension): array
    {
        return array_flip($this->mapper->findLabelResourcesInPackage($extension));
    }

    public function defaultFileOf(string $extension): string
    {
        $domain = "$extension.messages";
        $file = $this->mapper->mapDomainToFileName($domain);

        return $file === $domain ? "EXT:$extension/Resources/Private/Language/locallang.xlf" : $file;
    }

    /**
     * Core keeps labels by their domain, which locallang.xlf shares with messages.xlf. Whichever is asked for first,
     * even if it does not exist, then answers for both. So each resource gets a factory that knows nothing yet.
     */
    public function labelsOf(string $resource): array
    {
        $noCache = new NullFrontend('none');
        $factory = new LocalizationFactory(
            new Translator('en'),
            $noCache,
            $noCache,
            $this->mapper,
            $this->files,
            $this->domains,
        );

        return $factory->getParsedData($resource, null);
    }

    public function overridesOf(string $file, string $language): array
    {
        return array_values($this->files->getOverrideFilePaths($file, $language));
    }
}
