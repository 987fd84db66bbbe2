<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Bridge\Site\KnownSets;
use DevMcp\Context\Memo;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\FrontendPage;
use DevMcp\Reader\TypoScript\FrontendTypoScript;
use DevMcp\Reader\TypoScript\NamedPaths;
use DevMcp\Reader\TypoScript\Node;
use TYPO3\CMS\Core\Site\Set\SetDefinition;

/**
 * Why a page's TypoScript lacks a path, where that can be known.
 *
 * @internal
 */
final readonly class Absences
{
    private const MOST_SETS = 3;

    public function __construct(
        private FrontendTypoScript $typoScript,
        private KnownSets $sets,
        private NamedPaths $namedPaths,
        private Memo $memo,
    ) {}

    /**
     * @param string $section constants, setup or config
     * @return list<string> whole sentences
     */
    public function explain(FrontendPage $page, string $section, string $path): array
    {
        $setup = $this->typoScript->setupAsFarAsPossible($page);
        $path = ($section === 'config' ? 'config.' : '') . trim($path, '.');
        $asksForConstant = $section === 'constants';

        return array_values(array_filter([
            $asksForConstant ? self::inSetup($setup, $path) : self::inConstants($setup, $path),
            $this->inOtherSets($page, $path, $asksForConstant),
        ]));
    }

    private static function inSetup(Compiled $setup, string $path): ?string
    {
        $at = $setup->root->at($path)?->location();

        return $at === null ? null : "The setup has this path, at $at, but {\$…} reads only constants.";
    }

    private static function inConstants(Compiled $setup, string $path): ?string
    {
        $at = $setup->constants?->root->at($path)?->location();
        if ($at === null) {
            return null;
        }
        $reader = self::firstReader($setup->root, $path);
        if ($reader === null) {
            return "A constant of that name is set at $at, but no value of the setup reads it.";
        }

        return "It is a constant, set at $at. $reader reads it.";
    }

    private static function firstReader(Node $setup, string $constant): ?string
    {
        foreach ($setup->values() as $path => $node) {
            foreach ($node->history as $write) {
                foreach ($write->constants as $name) {
                    if (str_starts_with("$name.", "$constant.")) {
                        return (string) $path;
                    }
                }
            }
        }

        return null;
    }

    private function inOtherSets(FrontendPage $page, string $path, bool $asksForConstant): ?string
    {
        $included = array_column($this->sets->withDependencies($page->site->getSets()), null, 'name');
        $names = [];
        foreach (array_diff_key($this->sets->all(), $included) as $set) {
            $paths = $asksForConstant ? array_column(KnownSets::definitionsOf($set), 'key') : $this->setupOf($set);
            if (str_contains("\n" . implode(".\n", $paths) . '.', "\n$path.")) {
                $names[] = $set->name;
            }
        }
        if ($names === []) {
            return null;
        }
        $sets = implode(' or ', array_slice($names, 0, self::MOST_SETS));
        $site = $page->site->getIdentifier();

        return "It comes with the set $sets, which the site $site does not include: add that to its dependencies.";
    }

    /** @return list<string> */
    private function setupOf(SetDefinition $set): array
    {
        $file = rtrim((string) $set->typoscript, '/') . '/setup.typoscript';

        return $this->memo->get([self::class, $file], fn(): array => $this->namedPaths->inSetupFile($file));
    }
}
