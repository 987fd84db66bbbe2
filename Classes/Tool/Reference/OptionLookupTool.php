<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Option\Options;
use DevMcp\Reader\Option\OptionSource;
use DevMcp\Tool\BuiltInTool;
use Symfony\Component\DependencyInjection\Attribute\AutowireIterator;

/**
 * @internal
 */
final readonly class OptionLookupTool extends BuiltInTool
{
    /** @param iterable<OptionSource> $sources */
    public function __construct(
        #[AutowireIterator(OptionSource::TAG)]
        private iterable $sources,
    ) {}

    public static function definition(): Definition
    {
        return new Definition(
            'option_lookup',
            'Which keys may stand here, and the code that reads each.',
            [
                'language' => Argument::text('typoscript, tsconfig, tca, site, form… None lists all'),
                'path' => Argument::text('Such as IMAGE.file, inline.appearance'),
                'offset' => Argument::offset(),
            ],
            [
                'languages' => Field::list('Without `language`: those that there are.'),
                'paths' => Field::list('Without `path`: where the paths of the language begin.'),
                'position' => Field::text('The position, in words.'),
                'takesOtherKeys' => Field::flag('True if names of your own choice may stand there too.'),
                'options' => Field::table(
                    'Each key with the file and line that reads or declares it, where that is known.',
                    ['name', 'readAt', 'note'],
                ),
                'more' => Field::more(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $sources = [];
        foreach ($this->sources as $source) {
            $sources[$source->language()] = $source;
        }
        ksort($sources);
        $language = $arguments->text('language');
        if ($language === null) {
            return ['languages' => array_keys($sources)];
        }
        $source = $sources[Miss::unlessKey($language, $sources, 'language')];
        $path = trim((string) $arguments->text('path'), '. ');
        $options = $source->optionsAt($path);
        if ($options === null && $path !== '') {
            throw self::miss($source, $path);
        }
        $answer = $path === '' ? ['paths' => $source->starts()] : [];

        return $options === null ? $answer : Paging::fit($answer + self::describe($options), ['options'], $arguments);
    }

    /** Offers what may follow the longest beginning of the path that exists. */
    private static function miss(OptionSource $source, string $path): Miss
    {
        $keys = explode('.', $path);
        $wrong = array_pop($keys);
        while ($keys !== [] && $source->optionsAt(implode('.', $keys)) === null) {
            $wrong = array_pop($keys);
        }
        $above = $keys === [] ? null : $source->optionsAt(implode('.', $keys));
        if ($above?->has($wrong)) {
            return new Miss("$wrong is an option, but no keys are known below it.");
        }

        return new Miss("There is no position \"$path\".", $wrong, $above?->names() ?? $source->starts());
    }

    /** @return array<string, mixed> */
    private static function describe(Options $options): array
    {
        $rows = [];
        foreach ($options->byName as $option) {
            $rows[$option->name] = ['name' => $option->name, 'readAt' => $option->readAt, 'note' => $option->note];
        }
        ksort($rows, SORT_NATURAL | SORT_FLAG_CASE);
        $facts = Lean::of(['position' => $options->position, 'takesOtherKeys' => $options->isOpen ?: null]);

        return $facts + ['options' => Table::of(array_values($rows))];
    }
}
