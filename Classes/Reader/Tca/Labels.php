<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

use TYPO3\CMS\Core\Localization\LanguageService;
use TYPO3\CMS\Core\Localization\LanguageServiceFactory;

/**
 * The English text of a label reference, or the reference itself if it leads nowhere.
 *
 * @internal
 */
final class Labels
{
    private ?LanguageService $english = null;

    public function __construct(private readonly LanguageServiceFactory $factory) {}

    public function text(mixed $label): ?string
    {
        if (!is_scalar($label) || $label === '') {
            return null;
        }
        try {
            $text = ($this->english ??= $this->factory->create('en'))->sL((string) $label);
        } catch (\Exception) {
            $text = '';
        }
        return $text === '' ? (string) $label : (string) preg_replace('/\s+/', ' ', trim($text));
    }
}
