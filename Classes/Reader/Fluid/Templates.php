<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;
use TYPO3\CMS\Core\Utility\ArrayUtility;
use TYPO3\CMS\Core\Utility\GeneralUtility;
use TYPO3\CMS\Fluid\View\TemplatePaths;

/**
 * The template that a content element's TypoScript leads to, and those that it shadows.
 *
 * @phpstan-type Row array{for: string, status: string, file: string, rootPath: ?string, at: ?string}
 *
 * @internal
 */
final readonly class Templates
{
    public function __construct(private Installation $installation, private Memo $memo) {}

    /** @return array<string, mixed> the object at a path with its place, and its templates */
    public function rendering(Compiled $setup, string $path): array
    {
        $read = function () use ($setup, $path): array {
            [$node] = $setup->find($path);
            $roots = array_column(self::roots($node->at('templateRootPaths')), 'value');

            return [
                ['rendering' => $node->value === null ? "None: $path has no object type." : "$path = {$setup->typeOf($node)} at {$node->lastWrite()?->at}"]
                + Lean::of(['templates' => Table::of($this->of($setup, $path))]),
                $roots !== [] && $node->at('20') === null && preg_grep('/^EXT:/', $roots, PREG_GREP_INVERT) === [],
            ];
        };

        // Only files in extensions are watched.
        return $this->memo->get([self::class, $setup->key, $path], $read, static fn(array $kept): bool => $kept[1])[0];
    }

    /**
     * @return list<Row>
     */
    public function of(Compiled $setup, string $path): array
    {
        [$node] = $setup->find($path);
        $rows = match ($setup->typeOf($node)) {
            'FLUIDTEMPLATE' => $this->ofFluidTemplate($path, $node),
            'EXTBASEPLUGIN' => $this->ofPlugin($setup, $node),
            default => [],
        };
        // The template named Generic renders this.
        $plugin = $node->at('20');
        return $plugin !== null && $setup->typeOf($plugin) === 'EXTBASEPLUGIN' ? [...$rows, ...$this->of($setup, "$path.20")] : $rows;
    }

    /**
     * @return list<Row>
     */
    private function ofFluidTemplate(string $path, Node $node): array
    {
        $roots = self::roots($node->at('templateRootPaths'));
        $key = $node->at('templateName') !== null && $roots !== [] ? 'templateName' : ($node->at('template')?->value === null ? 'file' : 'template');
        $source = $node->at($key);
        $row = ['for' => $key, 'status' => 'wins', 'file' => '', 'rootPath' => null, 'at' => $source?->lastWrite()?->at];
        if ($source === null || $key === 'template' || $source->size > 0) {
            return [[...$row, 'status' => $source === null ? "missing: $path names no template" : "computed while rendering: see $path.$key"]];
        }
        if ($key === 'templateName') {
            return $this->resolve($roots, 'Default', (string) $source->value, $node->at('format')->value ?? 'html', $row['at']);
        }
        $file = GeneralUtility::getFileAbsFileName((string) $source->value);
        return [[...$row, ...is_file($file) ? ['file' => $this->installation->relative($file)] : ['status' => 'missing', 'file' => (string) $source->value]]];
    }

    /**
     * @return list<Row>
     */
    private function ofPlugin(Compiled $setup, Node $node): array
    {
        [$extension, $plugin] = [(string) $node->at('extensionName')?->value, (string) $node->at('pluginName')?->value];
        $view = new Node();
        foreach (['config.tx_extbase', strtolower("plugin.tx_$extension"), strtolower("plugin.tx_{$extension}_$plugin")] as $path) {
            $view = $setup->root->at($path) === null ? $view : $view->overlaidBy($setup->find($path)[0]->at('view') ?? new Node());
        }
        $roots = self::roots($view->overlaidBy($node->at('view') ?? new Node())->at('templateRootPaths'));
        $default = 'EXT:' . GeneralUtility::camelCaseToLowerCaseUnderscored($extension) . '/Resources/Private/Templates/';
        if (!in_array($default, array_column($roots, 'value'), true)) {
            $roots = [min([0, ...array_filter(array_keys($roots), is_int(...))]) - 1 => new Node($default, [], [])] + $roots;
        }
        $rows = [];
        foreach ($GLOBALS['TYPO3_CONF_VARS']['EXTCONF']['extbase']['extensions'][$extension]['plugins'][$plugin]['controllers'] ?? [] as $controller) {
            foreach ($controller['actions'] as $action) {
                array_push($rows, ...$this->resolve($roots, $controller['alias'], ucfirst($action), 'html', null));
            }
        }
        return $rows;
    }

    /**
     * @param array<Node> $roots
     * @return list<Row>
     */
    private function resolve(array $roots, string $controller, string $name, string $format, ?string $namedAt): array
    {
        $find = static function (array $roots) use ($controller, $name, $format): ?string {
            $paths = new TemplatePaths();
            $paths->setTemplateRootPaths(array_map(static fn(Node $root): string => (string) $root->value, $roots));
            return $paths->resolveTemplateFileForControllerAndActionAndFormat($controller, $name, $format);
        };
        $for = $controller === 'Default' ? $name : "$controller/$name";
        $winner = $find($roots);
        $rows = $winner === null ? [['for' => $for, 'status' => 'missing in every root path', 'file' => '', 'rootPath' => null, 'at' => $namedAt]] : [];
        foreach (array_reverse(ArrayUtility::sortArrayWithIntegerKeys($roots), true) as $key => $root) {
            $row = ['rootPath' => $root->history === [] ? 'default' : (string) $key, 'at' => $root->lastWrite()?->at];
            if ($root->size > 0) {
                $rows[] = ['for' => $for, 'status' => 'unknown: this root path is computed while rendering', 'file' => ''] + $row;
            }
            $file = (string) $find([$root]);
            foreach (array_filter([$file, (string) preg_replace('/\.fluid(\.\w+)$/', '$1', $file)], is_file(...)) as $each) {
                $rows[$each] ??= ['for' => $for, 'status' => $each === $winner ? 'wins' : 'shadowed', 'file' => $this->installation->relative($each)] + $row;
            }
        }
        return array_values($rows);
    }

    /**
     * @return array<Node>
     */
    private static function roots(?Node $node): array
    {
        return array_filter($node?->children() ?? [], static fn(Node $root): bool => (string) $root->value !== '' || $root->size > 0);
    }
}
