<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Extension;

use TYPO3\CMS\Core\TypoScript\AST\AstBuilder;
use TYPO3\CMS\Core\TypoScript\AST\Node\RootNode;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LossyTokenizer;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Reads an extension's ext_conf_template.txt. ExtensionConfiguration::get() would write its values to settings.php.
 *
 * @internal
 */
final readonly class ConfigurationTemplates
{
    public function __construct(private Extensions $extensions, private AstBuilder $astBuilder) {}

    /** @return array<mixed> */
    public function defaultsOf(string $key): array
    {
        $file = $this->extensions->folderOf($key) . 'ext_conf_template.txt';
        if (!is_file($file)) {
            return [];
        }
        $lines = (new LossyTokenizer())->tokenize((string) file_get_contents($file));

        return GeneralUtility::removeDotsFromTS($this->astBuilder->build($lines, new RootNode())->toArray());
    }
}
