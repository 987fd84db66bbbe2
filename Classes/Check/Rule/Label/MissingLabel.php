<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Label;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Major\LabelSystem;
use DevMcp\Check\CollectingRule;
use DevMcp\Check\Group;
use DevMcp\Check\Label\TcaLabels;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\Reference\TextSearch;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Label\LabelReference;
use DevMcp\Reader\Label\LabelResources;
use DevMcp\Reader\Label\LabelUse;
use DevMcp\Reader\Label\LabelUses;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;

/**
 * @implements CollectingRule<LabelUse>
 *
 * @internal
 */
final readonly class MissingLabel implements CollectingRule
{
    public function __construct(
        private LabelUses $uses,
        private TcaLabels $tca,
        private LabelResources $resources,
        private LabelSystem $system,
        private Extensions $extensions,
        private TextSearch $search,
    ) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'label-missing',
            group: Group::Labels,
            level: Level::Error,
            summary: 'A reference names a label, a label file or a translation domain that does not exist.',
            reason: 'TYPO3 puts an empty text in its place and logs nothing, so a button or a field has no caption.',
            reads: [Language::Php, Language::Fluid, Language::TypoScript, Language::Yaml, Language::Xml],
        );
    }

    public function collect(Source $source): iterable
    {
        foreach ($this->uses->in($source) as $use) {
            if (!$this->isFound($use)) {
                yield $use;
            }
        }
    }

    public function judge(array $collected, Scope $scope): iterable
    {
        $keysInTypoScript = null;
        foreach ($this->withThoseOfTheTca($collected, $scope) as $use) {
            if ($use->readsTypoScript) {
                $keysInTypoScript ??= $this->keysInTypoScript($scope);
                if (in_array($use->reference->key, $keysInTypoScript, true)) {
                    continue;
                }
            }
            if (!$this->mayBePlainText($use->reference)) {
                yield $use->namesItsResource ? $this->problemWith($use) : $this->problemWithBareKey($use);
            }
        }
    }

    /**
     * A reference that is written out in a TCA file is found twice. Only the TCA knows whether it is shown.
     *
     * @param list<LabelUse> $inSources
     * @return list<LabelUse>
     */
    private function withThoseOfTheTca(array $inSources, Scope $scope): array
    {
        $inTca = [...$this->tca->missing($scope)];
        $hidden = [];
        foreach ($inTca as $use) {
            if (!$use->isShown) {
                $hidden["$use->at {$use->reference->key}"] = true;
            }
        }
        $isNotHidden = static fn(LabelUse $use): bool => !isset($hidden["$use->at {$use->reference->key}"]);

        return array_values([...array_filter($inSources, $isNotHidden), ...$inTca]);
    }

    private function isFound(LabelUse $use): bool
    {
        if ($this->resources->has($use->reference)) {
            return true;
        }
        if ($use->namesItsResource) {
            return false;
        }
        foreach ($this->extensions->keys() as $extension) {
            $inDefaultFile = new LabelReference($this->system->defaultFileOf($extension), $use->reference->key);
            if ($this->resources->has($inDefaultFile)) {
                return true;
            }
        }

        return false;
    }

    private function mayBePlainText(LabelReference $reference): bool
    {
        return !$reference->isCertain && $this->extensions->folderOf($reference->extension()) === null;
    }

    /** @return list<string> */
    private function keysInTypoScript(Scope $scope): array
    {
        $keys = [];
        foreach ($this->search->find($scope, '_LOCAL_LANG', Language::TypoScript) as $text) {
            if (preg_match('/\._LOCAL_LANG\.[\w-]+\.(.+)/', (string) $text->key, $path) === 1) {
                $keys[] = stripslashes($path[1]);
            }
        }

        return $keys;
    }

    private function problemWith(LabelUse $use): Problem
    {
        $resource = $use->reference->resource;
        $key = $use->reference->key;
        $keys = $this->resources->keysOf($resource);
        if ($keys === []) {
            $problem = new Problem($use->at, "$resource does not exist or has no labels.", 'Correct the path.');
        } else {
            $fix = Nearest::suggest($key, $keys, 'Add it, or use label_lookup.');
            $problem = new Problem($use->at, "$resource has no label $key, so the text is empty.", $fix);
        }

        return $problem->asWarningIf(!$use->isShown || $this->mayBeMeant($use));
    }

    /** It may be for an optional extension, or for another version of a foreign one. */
    private function mayBeMeant(LabelUse $use): bool
    {
        $extension = $use->reference->extension();
        if ($this->extensions->folderOf($extension) === null) {
            return !$this->extensions->isMisspelt($extension);
        }

        return $use->isGuarded && !$this->extensions->isOwnKey($extension);
    }

    private function problemWithBareKey(LabelUse $use): Problem
    {
        $key = $use->reference->key;
        $ownKeys = $this->resources->keysOf($use->reference->resource);
        $fix = Nearest::suggest($key, $ownKeys, 'Add it, or give the whole reference.');

        return new Problem($use->at, "No extension's locallang.xlf has the label $key.", $fix, isSoftened: true);
    }
}
