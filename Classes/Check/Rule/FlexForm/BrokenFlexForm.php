<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\FlexForm;

use DevMcp\Check\FlexForm\CoveredFlexForms;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Context\Location;

/**
 * @internal
 */
final readonly class BrokenFlexForm implements ProjectRule
{
    public function __construct(private CoveredFlexForms $forms) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'flexform-broken',
            group: Group::FlexForms,
            level: Level::Error,
            summary: 'TYPO3 cannot read a FlexForm, or the XML that a record stores for it.',
            reason: 'With a broken FlexForm, the edit form of every such record fails. '
                . 'A record with broken XML loses all its settings.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        $forms = $this->forms->all($scope);
        // These come first, so that they are reported even if the database cannot be reached.
        foreach ($forms as $form) {
            if ($form->error !== null) {
                $fix = 'Name a file with FILE:EXT:…, and write its fields as well-formed XML '
                    . 'below <T3DataStructure><sheets><sDEF><ROOT><el>.';
                yield new Problem($form->at, $form->error, $fix);
            }
        }
        foreach ($forms as $form) {
            foreach ($this->forms->survey($form)->unreadable as $uid => $error) {
                $at = Location::inRecord($form->table, $uid, $form->field);
                yield new Problem($at, $error, 'Save the record again.');
            }
        }
    }
}
