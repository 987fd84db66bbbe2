<?php

declare(strict_types=1);

namespace DevMcp\Tool\Knowledge;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Source;
use DevMcp\Reader\Extension\ComposerPackages;
use DevMcp\Reader\Network\ExtensionReport;
use DevMcp\Runtime\Failure;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ExtensionInfoTool extends BuiltInTool
{
    public function __construct(private ExtensionReport $report) {}

    public static function definition(): Definition
    {
        return new Definition(
            'extension_info',
            "An extension's installed version beside the TER's and its newest Composer releases, with the TYPO3 versions that each fits.",
            ['key' => Argument::text(), 'composerName' => Argument::text()],
            [
                'key' => Field::text('The extension key.'),
                'composerName' => Field::text('The package name.'),
                'installed' => Field::any('Version, folder and TYPO3 constraint, or false.'),
                'ter' => Field::object("The TER's current version. `fits` compares it with the installed TYPO3."),
                'repository' => Field::text('The Composer repository that has the package.'),
                'releases' => Field::table('The five newest, and the newest that fits the installed TYPO3.'),
                'abandoned' => Field::any('True, or the package that replaces it.'),
                'couldNotAsk' => Field::list('Each source that gave no answer, with the cause.'),
            ],
            Source::Network,
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        [$key, $name] = array_map(static fn(string $each): ?string => strtolower((string) $arguments->text($each)) ?: null, ['key', 'composerName']);
        [$key, $name] = str_contains((string) $key, '/') ? [null, $name ?? $key] : [$key === null ? null : preg_replace('/^ext:/', '', $key), $name];
        if (($key ?? $name) === null || preg_match('/^[\w-]{1,100}$/D', $key ?? 'none') !== 1 || preg_match(ComposerPackages::NAME, $name ?? 'no/name') !== 1) {
            throw new Failure('Give a "key" such as news, or a "composerName" such as georgringer/news.');
        }
        return $this->report->of($key, $name);
    }
}
