<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

use DevMcp\Answer\Miss;
use DevMcp\Answer\Tree;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\TypoScript\AST\AstBuilder;
use TYPO3\CMS\Core\TypoScript\AST\Node\RootNode;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LossyTokenizer;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Reads TYPO3_CONF_VARS. Nothing leaves here unmasked.
 *
 * @internal
 */
final readonly class SystemConfiguration
{
    public function __construct(private Extensions $extensions, private AstBuilder $astBuilder) {}

    /**
     * @param string $path below the extension's configuration, if one is named
     * @return array{list<string>, mixed, ?string} the keys, the value, and a note on it
     */
    public function read(string $path, ?string $extension): array
    {
        $tree = $GLOBALS['TYPO3_CONF_VARS'];
        $note = null;
        $path = (string) preg_replace('#^/?TYPO3_CONF_VARS(/|$)#', '', $path);
        if ($extension !== null) {
            $key = Miss::unlessKey($extension, $this->extensions->active() + $tree['EXTENSIONS'], 'extension');
            if (!isset($tree['EXTENSIONS'][$key])) {
                $tree['EXTENSIONS'][$key] = $this->defaults($key);
                $note = $tree['EXTENSIONS'][$key] === [] ? 'This extension has no configuration.' : 'Nothing is stored yet. These are the defaults of ext_conf_template.txt.';
            }
            $path = "EXTENSIONS/$key/" . trim($path, '/');
        }
        $keys = Tree::keysOf($tree, $path, '/');
        // The keys above a value may be what makes it a secret.
        $branch = array_reduce(array_reverse($keys), static fn(mixed $node, string $key): array => [$key => $node], Tree::plain(Tree::at($tree, $keys)));
        return [$keys, Tree::at(Core::call('mask', $branch), $keys), $note];
    }

    /**
     * ExtensionConfiguration::get() would write them to settings.php.
     *
     * @return array<mixed>
     */
    private function defaults(string $key): array
    {
        $file = $this->extensions->active()[$key]->getPackagePath() . 'ext_conf_template.txt';
        $lines = (new LossyTokenizer())->tokenize(is_file($file) ? (string) file_get_contents($file) : '');
        return GeneralUtility::removeDotsFromTS($this->astBuilder->build($lines, new RootNode())->toArray());
    }
}
