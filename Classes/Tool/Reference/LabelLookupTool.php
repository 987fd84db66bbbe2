<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Miss;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Context\Permit;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Label\Label;
use DevMcp\Reader\Label\LabelCatalog;
use DevMcp\Reader\Label\Translations;
use DevMcp\Reader\Label\XliffFiles;
use DevMcp\Reader\Source\Sources;
use DevMcp\Reader\Source\StandaloneParsers;
use DevMcp\Runtime\Failure;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class LabelLookupTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(
        private LookupAnswers $answers,
        private LabelCatalog $labels,
        private Translations $translations,
        private Folders $folders,
    ) {}

    public static function withoutTypo3(Installation $installation): self
    {
        $folders = new Folders($installation);
        $xliff = new XliffFiles(new Sources(StandaloneParsers::all(), $installation), new Memo($installation));

        return new self(
            LookupAnswers::withoutTypo3($installation),
            new LabelCatalog($folders, $xliff, $installation, null),
            new Translations($folders, $xliff, $installation, null),
            $folders,
        );
    }

    public static function definition(): Definition
    {
        return new Definition(
            'label_lookup',
            'Finds labels by text or key, with the reference to write and missing translations, or validates keys.',
            [
                'query' => Argument::text(),
                'keys' => Argument::texts('References or bare keys'),
                'extension' => Argument::text(),
                'language' => Argument::text('E.g. de'),
                'offset' => Argument::offset(),
            ],
            LookupAnswers::fields(
                'The reference for this major, the English text and its place. `missingIn` has the translation files '
                . "of the project's own packages that lack it, and `language` if there is no translation.",
                ['reference', 'text', 'at', 'missingIn', 'translation'],
            ),
            canMiss: true,
            scope: Permit::Reference,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $language = self::languageOf($arguments->text('language'));
        $extension = $arguments->text('extension');
        if ($extension !== null) {
            $extension = Miss::unlessKey($extension, $this->folders->all(), 'extension');
        }
        $rowOf = fn(Label $label): array => $this->row($label, $language);
        $answer = $this->answers->answer($this->labels, $arguments, 'keys', $rowOf, $extension);

        return LookupAnswers::fit($answer, $arguments);
    }

    /** The code as TYPO3 spells it. Null for English, which needs no translation. */
    private static function languageOf(?string $code): ?string
    {
        if ($code === null || strtolower($code) === 'en') {
            return null;
        }
        if (preg_match('/^([a-z]{2,3})([_-][a-z]{2,4})?$/iD', $code, $parts) !== 1) {
            throw new Failure('The language is a code such as de or pt_BR.');
        }
        $suffix = $parts[2] ?? '';
        $isCountry = strlen($suffix) === strlen('_BR');

        return strtolower($parts[1]) . ($isCountry ? strtoupper($suffix) : $suffix);
    }

    /** @return array<string, mixed> */
    private function row(Label $label, ?string $language): array
    {
        $translation = $language === null ? null : $this->translations->of($label, $language);
        $missingIn = $label->missingIn;
        if ($language !== null && $translation === null && !in_array($language, $missingIn, true)) {
            $missingIn[] = $language;
        }

        return [
            'reference' => $label->reference,
            'text' => $label->text,
            'at' => $label->at(),
            'missingIn' => $missingIn,
            'translation' => $translation,
        ];
    }
}
