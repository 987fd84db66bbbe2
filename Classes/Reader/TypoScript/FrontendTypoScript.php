<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Includes\FrontendIncludes;
use DevMcp\Bridge\TypoScript\Includes\IncludeTree;
use DevMcp\Bridge\TypoScript\Trace\Write;
use DevMcp\Bridge\TypoScript\TypoScriptListeners;
use DevMcp\Context\Location;
use DevMcp\Runtime\Failure;

/**
 * What core's FrontendTypoScriptFactory computes, with origins.
 *
 * @internal
 */
final readonly class FrontendTypoScript
{
    private const DEFAULT_CONFIG = ['absRefPrefix' => 'auto', 'doctype' => 'html5'];

    public function __construct(
        private FrontendIncludes $includes,
        private Compiler $compiler,
        private SettingLocator $settings,
        private TypoScriptListeners $listeners,
    ) {}

    /**
     * @param string $section constants, setup or config
     * @throws Failure for an import cycle, or past a limit
     */
    public function section(FrontendPage $page, string $section): Compiled
    {
        $compiled = $section === 'constants'
            ? $this->constants($page, new Conditions($page->variables))
            : $this->setupAsFarAsPossible($page);
        $compiled->refuseIfIncomplete();

        return $section === 'config' ? $this->config($page, $compiled) : $compiled;
    }

    /** It leaves out an import that closes a cycle, and the statements past a limit. */
    public function setupAsFarAsPossible(FrontendPage $page): Compiled
    {
        $conditions = new Conditions($page->variables);
        $constants = $this->constants($page, $conditions);

        return $this->compiler->compile($this->tree($page, 'setup'), $conditions, $constants);
    }

    private function constants(FrontendPage $page, Conditions $conditions): Compiled
    {
        $constants = $this->compiler->compile($this->tree($page, 'constants'), $conditions, null);
        $modified = $this->listeners->modifyConstants($constants->root);
        if ($modified !== null) {
            $constants->changeTo($modified, 'ModifyTypoScriptConstantsEvent');
        }

        return $constants;
    }

    /** `config` with that of the PAGE object for type 0 laid over it. */
    private function config(FrontendPage $page, Compiled $setup): Compiled
    {
        $config = clone $setup;
        $config->writtenUnder = ['config.'];
        $root = $setup->root->at('config') ?? new Node();
        foreach ($setup->root->children() as $key => $node) {
            $typeNumber = $node->at('typeNum');
            if ($node->value === 'PAGE' && ($typeNumber === null || $typeNumber->value === '0')) {
                $root = $root->overlaidBy($node->at('config') ?? new Node());
                $config->writtenUnder[] = "$key.config.";
                break;
            }
        }
        $config->root = self::withDefaults($root);
        $modified = $this->listeners->modifyConfig($page->request, $setup->root, $config->root);
        if ($modified !== null) {
            $config->changeTo($modified, 'ModifyTypoScriptConfigEvent');
        }

        return $config;
    }

    private static function withDefaults(Node $config): Node
    {
        $children = $config->children();
        foreach (self::DEFAULT_CONFIG as $key => $value) {
            $children[$key] ??= new Node($value, [new Write($value, Location::described("core's default"))]);
        }

        return new Node(children: $children);
    }

    /** @param 'constants'|'setup' $type */
    private function tree(FrontendPage $page, string $type): IncludeTree
    {
        return $this->includes->of($type, $page->site, $page->templates, $this->settings->for($page->site));
    }
}
