<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major\LabelSystem as LabelSystemInterface;
use Symfony\Component\Translation\Translator;
use TYPO3\CMS\Core\Cache\Frontend\NullFrontend;
use TYPO3\CMS\Core\Localization\LabelFileResolver;
use TYPO3\CMS\Core\Localization\LocalizationFactory;
use TYPO3\CMS\Core\Localization\TranslationDomainMapper;

/**
 * @internal
 */
final readonly class LabelSystem implements LabelSystemInterface
{
    public function __construct(
        private TranslationDomainMapper $mapper,
        private LocalizationFactory $sharedFactory,
        private LabelFileResolver $files,
    ) {}

    public function isDomain(string $name): bool
    {
        return preg_match('/^[a-z\d_]+(?:\.[a-z\d_]+)+$/D', $name) === 1;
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
        $arguments = ['translator' => new Translator('en'), 'systemCache' => $noCache, 'runtimeCache' => $noCache];
        // The other arguments differ between the releases of 14.3, so they are taken from core's own factory.
        foreach ((new \ReflectionMethod(LocalizationFactory::class, '__construct'))->getParameters() as $parameter) {
            $property = new \ReflectionProperty(LocalizationFactory::class, $parameter->name);
            $arguments[$parameter->name] ??= $property->getValue($this->sharedFactory);
        }
        $factory = new LocalizationFactory(...$arguments);

        return $factory->getParsedData($resource, null);
    }

    public function overridesOf(string $file, string $language): array
    {
        return array_values($this->files->getOverrideFilePaths($file, $language));
    }
}
