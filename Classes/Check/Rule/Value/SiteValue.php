<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Value;

use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Value\WrongValue;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Value\Vocabularies;
use DevMcp\Reader\Value\Vocabulary;
use DevMcp\Reader\Yaml\YamlEntry;

/**
 * @internal
 */
final readonly class SiteValue implements FileRule
{
    public function __construct(private Vocabularies $vocabularies) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'site-value',
            group: Group::Keys,
            level: Level::Error,
            summary: "A site's fallbackType, errorHandler or type of a static route is none that TYPO3 knows.",
            reason: 'The language shows other content than was meant, or the error page or the route fails.',
            reads: [Language::Yaml],
        );
    }

    public function check(Source $source): iterable
    {
        if (basename($source->path) !== 'config.yaml' || basename(dirname($source->path, 2)) !== 'sites') {
            return;
        }
        foreach ($source->nodes(YamlEntry::class) as $entry) {
            // A placeholder is filled in later.
            $wrong = preg_match('/^(?!null$)[\w -]+$/D', (string) $entry->value) === 1 ? $this->judge($entry) : null;
            if ($wrong !== null) {
                yield $wrong->at($source->at($entry->line));
            }
        }
    }

    private function judge(YamlEntry $entry): ?WrongValue
    {
        if ($entry->isAt('languages', '*', 'fallbackType')) {
            return $this->word(Vocabulary::FallbackType, $entry)?->fatal('content is not translated as meant');
        }
        if ($entry->isAt('errorHandling', '*', 'errorHandler')) {
            return $this->word(Vocabulary::ErrorHandler, $entry)?->fatal('the error page is not shown');
        }

        // An extension's middleware may answer a type of its own.
        return $entry->isAt('routes', '*', 'type') ? $this->word(Vocabulary::RouteType, $entry) : null;
    }

    private function word(Vocabulary $vocabulary, YamlEntry $entry): ?WrongValue
    {
        $known = $this->vocabularies->wordsOf($vocabulary);

        return WrongValue::unlessAmong($known, $entry->key(), (string) $entry->value, 'word that TYPO3 knows here');
    }
}
