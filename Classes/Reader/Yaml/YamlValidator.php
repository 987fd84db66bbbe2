<?php

declare(strict_types=1);

namespace DevMcp\Reader\Yaml;

use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Parser;
use DevMcp\Reader\Source\Source;
use Symfony\Component\Yaml\Exception\ParseException;
use Symfony\Component\Yaml\Yaml;

/**
 * Whether YAML is valid is for Symfony's parser to say, since TYPO3 reads it with that one.
 *
 * @internal
 */
final class YamlValidator implements Parser
{
    public function language(): Language
    {
        return Language::Yaml;
    }

    public function kinds(): array
    {
        return [SyntaxError::class];
    }

    public function parse(Source $source): iterable
    {
        try {
            @Yaml::parse($source->text(), Yaml::PARSE_CUSTOM_TAGS);
        } catch (ParseException $error) {
            $line = $error->getParsedLine();

            yield new SyntaxError($error->getMessage(), $line > 0 ? $line : null);
        }
    }
}
