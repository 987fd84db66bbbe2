<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Tca;

use DevMcp\Bridge\Tca\Migration;
use DevMcp\Bridge\Tca\MigrationLog;
use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Check\Tca\TouchedTca;
use DevMcp\Context\Location;
use DevMcp\Reader\Tca\TcaFiles;

/**
 * @internal
 */
final readonly class OutdatedSetting implements ProjectRule
{
    public function __construct(private MigrationLog $migrations, private TouchedTca $tca, private TcaFiles $files) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'tca-migration',
            group: Group::Tca,
            level: Level::Warning,
            summary: 'The TCA has an outdated setting, which TYPO3 migrates each time that it builds the TCA.',
            reason: 'It works for now. A later TYPO3 drops the migration, and the setting then has no effect or '
                . 'breaks the form.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        foreach ($this->migrations->all() as $migration) {
            $at = $this->locate($migration, $scope);
            if ($at !== null) {
                $fix = 'Write the setting as tca_schema shows it. A later TYPO3 will no longer migrate it.';
                yield new Problem($at, $migration->sentence, $fix);
            }
        }
    }

    private function locate(Migration $migration, Scope $scope): ?Location
    {
        $setting = $this->tca->locate($scope, $migration->key, $migration->option);
        if ($setting === null || $migration->key->part !== TcaPart::Column) {
            return $setting;
        }
        // One migration often rewrites several settings of a column, so it is reported where the column begins.
        $column = $this->files->open($scope->installation->absolute($setting->name))->certainPlaceOf($migration->key);

        return $column->line === null ? $setting : $column;
    }
}
