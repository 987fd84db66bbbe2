<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Yaml;

use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Source;

/**
 * @internal
 */
final class MissingVariable implements FileRule
{
    private const PLACEHOLDER = '/%env\(["\']?(\w+)["\']?\)%/';

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'env-missing',
            group: Group::Yaml,
            level: Level::Warning,
            summary: "A site's YAML has an %env()% placeholder for a variable that is not set.",
            reason: 'TYPO3 leaves the placeholder in the value. That is harmless if the web server has the variable.',
            reads: [Language::Yaml],
        );
    }

    public function check(Source $source): iterable
    {
        // Elsewhere, as in Services.yaml, the placeholder is Symfony's, and may have a default.
        if (!str_contains('/' . $source->location->name, '/sites/')) {
            return;
        }
        foreach ($source->nodes(Text::class) as $text) {
            preg_match_all(self::PLACEHOLDER, $text->value, $matches, PREG_OFFSET_CAPTURE);
            foreach ($matches[1] as [$variable, $offset]) {
                if (getenv($variable) === false) {
                    yield new Problem(
                        $source->at($text->lineAt($offset)),
                        "The environment variable $variable is not set here, so the placeholder stays as it is.",
                        "Set $variable in the environment of both the web server and the command line.",
                    );
                }
            }
        }
    }
}
