<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Context\Memo;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Reader\TypoScript\PageTsConfig;
use DevMcp\Reader\TypoScript\Setups;
use DevMcp\Runtime\Native\Core;

/**
 * What the TypoScript of the sites comes to: conditions, constants, copies, references and objects.
 *
 * @internal
 */
final readonly class Results implements Check
{
    public function __construct(
        private Setups $setups,
        private PageTsConfig $tsConfig,
        private Slips $slips,
        private Objects $objects,
        private Overrides $overrides,
        private TableNames $names,
        private Sites $sites,
        private Memo $memo,
    ) {}

    public function name(): string
    {
        return 'typoscript';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($this->setups->all() as $uid => [$page, $setup]) {
            $tsConfig = $this->tsConfig->of($uid);
            foreach (array_filter([$setup->constants, $setup, $tsConfig]) as $compiled) {
                foreach ($compiled->branches as ['expression' => $expression, 'at' => $at]) {
                    $error = $compiled->verdicts[$expression]->error ?? null;
                    yield from $error === null ? [] : [Finding::error('typoscript-condition', $at, '[' . Core::shorten($expression, 200) . "]: $error", 'Correct the condition.')];
                }
            }
            yield from $this->memo->get([self::class, $setup->key, $setup->constants?->key, $tsConfig->key], fn(): array => [
                ...$this->slips->in($setup),
                ...$this->slips->in($tsConfig),
                ...$this->objects->in($setup),
                ...$this->overrides->in($setup),
                ...$this->names->inSetup($setup),
                ...$this->names->inTsConfig($tsConfig),
            ]);
            foreach ($page->site->getSets() === [] ? [] : $page->templates as $row) {
                if ($row['clear'] > 0) {
                    $message = "This TypoScript record has \"Clear\" set, so it drops what the sets of the site {$page->site->getIdentifier()} define.";
                    yield Finding::warning('typoscript-override', "sys_template:$row[uid]", $message, 'Untick "Clear constants" and "Clear setup", or delete the record.');
                }
            }
            $isDefaultPage = static fn(Node $node): bool => $setup->typeOf($node) === 'PAGE' && (int) $node->at('typeNum')?->value === 0;
            if ($uid === $page->site->getRootPageId() && array_filter($setup->root->children(), $isDefaultPage) === []) {
                $message = "The site {$page->site->getIdentifier()} has no PAGE object for the type 0, so its pages fail.";
                yield Finding::error('typoscript-page', $this->sites->file($page->site), $message, 'List the set that defines "page = PAGE" under dependencies.');
            }
        }
    }
}
