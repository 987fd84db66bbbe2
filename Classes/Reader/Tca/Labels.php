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
        $text = $this->translate((string) $label);
        if ($text === '') {
            return (string) $label;
        }

        return preg_replace('/\s+/', ' ', trim($text));
    }

    private function translate(string $reference): string
    {
        try {
            $this->english ??= $this->factory->create('en');

            return $this->english->sL($reference);
        } catch (\Exception) {
            // A broken label file must not end an answer that is about something else.
            return '';
        }
    }
}
