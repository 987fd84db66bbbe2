<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Context\Installation;
use DevMcp\Reader\Page\Route;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\FrontendPage;
use DevMcp\Reader\TypoScript\FrontendPages;
use DevMcp\Reader\TypoScript\FrontendTypoScript;
use DevMcp\Reader\TypoScript\Verdict;
use DevMcp\Runtime\Failure;

/**
 * Compiles a page's TypoScript ahead of its render, to tell which of the project's conditions shape it.
 *
 * @internal
 */
final readonly class ActiveConditions
{
    public function __construct(
        private FrontendPages $pages,
        private FrontendTypoScript $typoScript,
        private Installation $installation,
    ) {}

    public function of(Route $route): PageTypoScript
    {
        try {
            $setup = $this->pages->visit(
                $route->page?->getPageId() ?? $route->site?->getRootPageId(),
                (string) ($route->language?->getLanguageId() ?? 0),
                fn(FrontendPage $page): Compiled => $this->typoScript->section($page, 'setup'),
            );
        } catch (Failure $refusal) {
            // TypoScript that imports itself would not fail in the frontend, but use up all memory.
            throw $refusal;
        } catch (\Throwable) {
            // The frontend will fail in the same way, and that is the answer.
            return new PageTypoScript(bin2hex(random_bytes(8)), []);
        }
        $conditions = [];
        foreach (array_filter([$setup->constants, $setup]) as $compiled) {
            array_push($conditions, ...$this->holdingIn($compiled));
        }

        return new PageTypoScript($setup->key . $setup->constants?->key, $conditions, $setup);
    }

    /** @return iterable<ActiveCondition> */
    private function holdingIn(Compiled $compiled): iterable
    {
        foreach ($compiled->branches() as $branch) {
            $verdict = $compiled->verdicts[$branch->expression] ?? null;
            $isTaken = $verdict !== null && $verdict->holds !== $branch->isElse;
            if ($isTaken && !$this->installation->isThirdParty($this->installation->absolute($branch->at->name))) {
                $label = Verdict::label($branch->expression, $branch->isElse);

                yield new ActiveCondition($label, $branch->at, array_keys($branch->paths), $verdict->caveat());
            }
        }
    }
}
