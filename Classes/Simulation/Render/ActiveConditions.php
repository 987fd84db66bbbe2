<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Reader\Page\Route;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\FrontendPage;
use DevMcp\Reader\TypoScript\FrontendPages;
use DevMcp\Reader\TypoScript\FrontendTypoScript;
use DevMcp\Reader\TypoScript\Verdict;
use DevMcp\Runtime\Native\Core;

/**
 * The TypoScript that a render is about to use, and the project's conditions that shape it.
 *
 * @internal
 */
final readonly class ActiveConditions
{
    public function __construct(private FrontendPages $pages, private FrontendTypoScript $typoScript, private Installation $installation) {}

    /** @return array{string, Table} a version of the TypoScript, and the conditions that hold */
    public function of(Route $route): array
    {
        try {
            $uid = $route->page?->getPageId() ?? $route->site?->getRootPageId();
            $setup = $this->pages->visit($uid, (string) ($route->language?->getLanguageId() ?? 0), fn(FrontendPage $page): Compiled => $this->typoScript->section($page, 'setup'));
        } catch (\Throwable) {
            // The frontend will fail in the same way, and that is the answer.
            return [bin2hex(random_bytes(8)), new Table([], [])];
        }
        $rows = [];
        foreach (array_filter([$setup->constants, $setup]) as $compiled) {
            foreach ($compiled->branches as ['expression' => $expression, 'isElse' => $isElse, 'at' => $at, 'paths' => $paths]) {
                $verdict = $compiled->verdicts[$expression] ?? null;
                if ($verdict !== null && $verdict->holds !== $isElse && !$this->installation->isThirdParty($this->installation->absolute($at))) {
                    $condition = Verdict::label($expression, $isElse);
                    $rows[] = ['condition' => $condition, 'at' => $at, 'sets' => Core::shorten(implode(', ', array_keys($paths)), 200), 'note' => $verdict->caveat()];
                }
            }
        }

        return [$setup->key . $setup->constants?->key, Table::of($rows)];
    }
}
