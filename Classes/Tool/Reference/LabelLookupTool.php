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
use DevMcp\Reader\Label\LabelCatalog;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Runtime\Failure;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class LabelLookupTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(private Lookup $lookup, private LabelCatalog $labels, private Folders $folders) {}

    public static function withoutTypo3(Installation $installation): self
    {
        $folders = new Folders($installation);

        return new self(new Lookup($installation), new LabelCatalog($folders, $installation, new Memo($installation)), $folders);
    }

    public static function definition(): Definition
    {
        return new Definition(
            'label_lookup',
            'Finds labels by text or key, with the reference to write and missing translations, or validates many.',
            [
                'query' => Argument::text(),
                'keys' => Argument::texts('References or bare keys'),
                'extension' => Argument::text(),
                'language' => Argument::text('Such as de'),
                'offset' => Argument::offset(),
            ],
            Lookup::fields("The reference for this major, the English text and its place. `missingIn` has the translation files of the project's own packages that lack it, and `language` if there is no translation."),
            canMiss: true,
            scope: Permit::Reference,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        [$extension, $language] = [$arguments->text('extension'), $arguments->text('language')];
        if ($language !== null && preg_match('/^[a-z]{2,3}([_-][a-z]{2,4})?$/iD', $language) !== 1) {
            throw new Failure('The language is a code such as de or pt_BR.');
        }
        $language = $language === null ? null : strtolower(substr($language, 0, 3)) . (strlen($language) === 5 ? strtoupper(substr($language, 3)) : substr($language, 3));
        $complete = function (array $label) use ($language): array {
            $translation = $language === null || $language === 'en' ? '' : $this->labels->translation($label, $language);
            $label['missingIn'] = array_values(array_unique([...$label['missingIn'], ...$translation === null ? [$language] : []]));

            return array_diff_key($label, ['resource' => 0, 'key' => 0]) + ['translation' => $translation];
        };
        $group = $extension === null ? null : Miss::unlessKey($extension, $this->folders->all(), 'extension');

        return Lookup::fit($this->lookup->answer('labels', $this->labels->things(...), $arguments, 'keys', $group, $complete), $arguments);
    }
}
