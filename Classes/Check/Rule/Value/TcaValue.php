<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Value;

use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Check\Value\FieldDefinitions;
use DevMcp\Check\Value\FieldWords;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;

/**
 * @internal
 */
final readonly class TcaValue implements FileRule, ProjectRule
{
    public function __construct(private FieldDefinitions $definitions, private FieldWords $words) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'tca-value',
            group: Group::Keys,
            level: Level::Error,
            summary: 'An option in the TCA or a FlexForm, such as eval, format or richtextConfiguration, has a word '
                . 'that is none of those that it takes.',
            reason: 'TYPO3 passes over most such words, so the value is not checked or the editor lacks its buttons. '
                . 'It is a warning where the word is like no known one and the form still opens.',
            reads: [Language::Xml],
        );
    }

    public function check(Source $source): iterable
    {
        return FieldDefinitions::inFlexForm($source, fn(array $field): iterable => $this->words->check($field, true));
    }

    public function checkProject(Scope $scope): iterable
    {
        return $this->definitions->inTca($scope, fn(array $field): iterable => $this->words->check($field, false));
    }
}
