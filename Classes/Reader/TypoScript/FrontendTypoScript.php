<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Context\Installation;
use DevMcp\Reader\Site\SettingOrigins;
use DevMcp\Reader\TypoScript\Source\HashingTokenizer;
use DevMcp\Reader\TypoScript\Source\Sources;
use DevMcp\Reader\TypoScript\Trace\Write;
use Psr\EventDispatcher\EventDispatcherInterface;
use TYPO3\CMS\Core\EventDispatcher\ListenerProvider;
use TYPO3\CMS\Core\TypoScript\AST\Node\RootNode;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\RootInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\SiteTemplateInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\SysTemplateTreeBuilder;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;
use TYPO3\CMS\Frontend\Event\ModifyTypoScriptConfigEvent;
use TYPO3\CMS\Frontend\Event\ModifyTypoScriptConstantsEvent;

/**
 * What core's FrontendTypoScriptFactory computes, with origins.
 *
 * @internal
 */
final readonly class FrontendTypoScript
{
    public function __construct(
        private SysTemplateTreeBuilder $treeBuilder,
        private Compiler $compiler,
        private SettingOrigins $settings,
        private EventDispatcherInterface $events,
        private ListenerProvider $listeners,
        private Installation $installation,
    ) {}

    public function section(FrontendPage $page, string $section): Compiled
    {
        $conditions = new Conditions(static fn(): array => $page->variables);
        $constants = $this->compiler->compile($this->sources($page, 'constants'), $conditions, null);
        if ($this->isHeard(ModifyTypoScriptConstantsEvent::class)) {
            $this->events->dispatch($event = new ModifyTypoScriptConstantsEvent($constants->root->toAst(new RootNode())));
            $constants->changeTo($event->getConstantsAst(), 'ModifyTypoScriptConstantsEvent');
        }
        if ($section === 'constants') {
            return $constants;
        }
        $setup = $this->compiler->compile($this->sources($page, 'setup'), $conditions, $constants);
        return $section === 'config' ? $this->config($page, $setup) : $setup;
    }

    /**
     * `config` with that of the PAGE object for type 0 laid over it.
     */
    private function config(FrontendPage $page, Compiled $setup): Compiled
    {
        $config = clone $setup;
        $config->root = $setup->root->at('config') ?? new Node();
        $config->writtenUnder = ['config.'];
        foreach ($setup->root->children() as $name => $node) {
            if ($node->value === 'PAGE' && ($node->at('typeNum') === null || $node->at('typeNum')->value === '0')) {
                $config->root = $config->root->overlaidBy($node->at('config') ?? new Node());
                $config->writtenUnder[] = "$name.config.";
                break;
            }
        }
        $defaults = array_map(static fn(string $value): Node => new Node($value, [new Write($value, "core's default")], []), ['absRefPrefix' => 'auto', 'doctype' => 'html5']);
        $config->root = new Node(null, [], $config->root->children() + $defaults);
        if ($this->isHeard(ModifyTypoScriptConfigEvent::class)) {
            $this->events->dispatch($event = new ModifyTypoScriptConfigEvent($page->request, $setup->root->toAst(new RootNode()), $config->root->toAst(new RootNode())));
            $config->changeTo($event->getConfigTree(), 'ModifyTypoScriptConfigEvent');
        }
        return $config;
    }

    /**
     * @param 'constants'|'setup' $type
     */
    private function sources(FrontendPage $page, string $type): Sources
    {
        $read = fn(TokenizerInterface $tokenizer): RootInclude => $this->treeBuilder->getTreeBySysTemplateRowsAndSite($type, $page->templates, $tokenizer, $page->site);
        $hashing = new HashingTokenizer();
        // Only the builder finds the records that others are based on.
        $basedOn = array_filter(array_column($page->templates, 'basedOn')) === [] ? null : serialize($read($hashing));
        $settings = null;
        return new Sources(
            [$type, $page->site->getIdentifier(), $page->templates, $basedOn, $hashing->hash],
            $read,
            fn(IncludeInterface $include): ?string => match (true) {
                $include instanceof SiteTemplateInclude => $this->installation->project->config . "/sites/{$page->site->getIdentifier()}/$type.typoscript",
                preg_match('/^\[(sys_template:\d+)]/', $include->getName(), $record) === 1 => $record[1] . ($type === 'setup' ? ':config' : ':constants'),
                default => null,
            },
            function (string $key) use ($page, &$settings): string {
                return SettingOrigins::placeIn($settings ??= $this->settings->of($page->site), $key);
            },
        );
    }

    private function isHeard(string $event): bool
    {
        return isset($this->listeners->getAllListenerDefinitions()[$event]);
    }
}
