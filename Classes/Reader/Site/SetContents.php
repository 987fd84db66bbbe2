<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Context\Memo;
use DevMcp\Reader\TypoScript\Source\Sources;
use DevMcp\Reader\TypoScript\Trace\Tracer;
use DevMcp\Reader\TypoScript\Trace\TracingAstBuilder;
use Psr\EventDispatcher\EventDispatcherInterface;
use TYPO3\CMS\Core\Site\Set\SetDefinition;
use TYPO3\CMS\Core\Site\Set\SetRegistry;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\FileInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\RootInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\TreeFromLineStreamBuilder;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * What the TypoScript of each set would define, whether a site uses the set or not.
 *
 * @internal
 */
final readonly class SetContents
{
    public function __construct(private SetRegistry $sets, private TreeFromLineStreamBuilder $builder, private EventDispatcherInterface $events, private Memo $memo) {}

    /** @return list<string> the sets that name this path in their own setup */
    public function defining(string $path): array
    {
        $paths = $this->memo->get([self::class], fn(): array => array_map($this->objectsOf(...), $this->sets->getAllSets()));

        return array_map(strval(...), array_keys(array_filter($paths, static fn(array $ofSet): bool => in_array($path, $ofSet, true))));
    }

    /** @return list<string> */
    private function objectsOf(SetDefinition $set): array
    {
        $path = rtrim((string) $set->typoscript, '/') . '/setup.typoscript';
        $read = function (TokenizerInterface $tokenizer) use ($path): RootInclude {
            $include = new FileInclude();
            $include->setPath($path);
            $include->setLineStream($tokenizer->tokenize((string) @file_get_contents(GeneralUtility::getFileAbsFileName($path) ?: $path)));
            $this->builder->buildTree($include, 'setup', $tokenizer, false);
            $root = new RootInclude();
            $root->addChild($include);

            return $root;
        };
        $sources = new Sources([], $read, static fn(): null => null, static fn(): null => null);
        $named = (new Tracer($sources, new TracingAstBuilder($this->events, []), static fn(): bool => false))->walk($sources->tree(), apply: false, collect: true);

        return array_values(preg_grep('/^[^.]+\.[^.]+$/', array_map(strval(...), array_keys($named))) ?: []);
    }
}
