<?php

declare(strict_types=1);

namespace DevMcp\Tool\Knowledge;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Source;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Reader\Extension\ComposerPackage;
use DevMcp\Reader\Network\ExtensionFacts;
use DevMcp\Reader\Network\ExtensionReport;
use DevMcp\Reader\Network\InstalledPackage;
use DevMcp\Reader\Network\Release;
use DevMcp\Runtime\Failure;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ExtensionInfoTool extends BuiltInTool
{
    private const RELEASES_SHOWN = 5;

    public function __construct(private ExtensionReport $report) {}

    public static function definition(): Definition
    {
        return new Definition(
            'extension_info',
            "An extension's installed, TER and newest Composer versions, with the TYPO3 versions each fits.",
            ['key' => Argument::text(), 'composerName' => Argument::text()],
            [
                'key' => Field::text('The extension key.'),
                'composerName' => Field::text('The package name.'),
                'installed' => Field::any('Version, folder and TYPO3 constraint, or false.'),
                'ter' => Field::object("The TER's current version. `fits` compares it with the installed TYPO3."),
                'repository' => Field::text('The Composer repository that has the package.'),
                'releases' => Field::table(
                    'The five newest, and the newest that fits the installed TYPO3.',
                    ['version', 'date', 'typo3', 'fits', 'php'],
                ),
                'abandoned' => Field::any('True, or the package that replaces it.'),
                'couldNotAsk' => Field::list('Each source that gave no answer, with the cause.'),
            ],
            Source::Network,
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $facts = $this->factsFor($arguments);

        return Lean::of([
            'key' => $facts->key,
            'composerName' => $facts->composerName,
            'installed' => $facts->installed === null ? false : self::installed($facts->installed),
            'ter' => self::ter($facts),
            'repository' => $facts->published?->repository,
            'releases' => self::releases($facts->published->releases ?? []),
            'abandoned' => $facts->published?->newest()->abandoned,
            'couldNotAsk' => $facts->failures,
        ]);
    }

    private function factsFor(Arguments $arguments): ExtensionFacts
    {
        $key = strtolower((string) $arguments->text('key')) ?: null;
        $name = strtolower((string) $arguments->text('composerName')) ?: null;
        if ($key !== null && str_contains($key, '/')) {
            $name ??= $key;
            $key = null;
        } elseif ($key !== null) {
            $key = (string) preg_replace('/^ext:/', '', $key);
        }
        $isKeyWrong = $key !== null && preg_match('/^[\w-]{1,100}$/D', $key) !== 1;
        $isNameWrong = $name !== null && !ComposerPackage::isName($name);
        if ($isKeyWrong || $isNameWrong || ($key === null && $name === null)) {
            throw new Failure('Give a "key" such as news, or a "composerName" such as georgringer/news.');
        }

        return $this->report->of($key, $name);
    }

    /** @return array<string, mixed> */
    private static function installed(InstalledPackage $package): array
    {
        return Lean::of([
            'version' => $package->version,
            'folder' => $package->folder,
            'own' => $package->isOwn ?: null,
            'typo3' => $package->coreConstraint,
        ]);
    }

    /** @return array<string, mixed>|null */
    private static function ter(ExtensionFacts $facts): ?array
    {
        if ($facts->ter === null) {
            return null;
        }
        $other = $facts->otherPackageInTer();

        return Lean::of([
            'version' => $facts->ter->version,
            'state' => $facts->ter->state,
            'typo3' => $facts->ter->majors,
            'fits' => $facts->ter->fits(InstalledVersion::major()),
            'date' => $facts->ter->date,
            'note' => $other === null ? null : "In the TER this key belongs to another package, $other.",
        ]);
    }

    /** @param list<Release> $releases newest first */
    private static function releases(array $releases): Table
    {
        $rows = [];
        $showsOneThatFits = false;
        foreach ($releases as $release) {
            $fits = $release->fits(InstalledVersion::full());
            if (count($rows) >= self::RELEASES_SHOWN && ($showsOneThatFits || $fits !== true)) {
                continue;
            }
            $showsOneThatFits = $showsOneThatFits || $fits === true;
            $rows[] = [
                'version' => $release->version,
                'date' => $release->date,
                'typo3' => $release->coreConstraint,
                'fits' => $fits,
                'php' => $release->phpConstraint,
            ];
        }

        return Table::of($rows);
    }
}
