<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Reader\TypoScript\Source\HashingTokenizer;
use DevMcp\Reader\TypoScript\Source\Sources;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\RootInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\TsConfigTreeBuilder;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * What core's UserTsConfigFactory computes for the current backend user, with origins.
 *
 * @internal
 */
final readonly class UserTsConfig
{
    public function __construct(private TsConfigTreeBuilder $treeBuilder, private Compiler $compiler) {}

    public function get(): Compiled
    {
        $user = $GLOBALS['BE_USER'];
        $read = fn(TokenizerInterface $tokenizer): RootInclude => $this->treeBuilder->getUserTsConfigTree($user, $tokenizer);
        $read($hashing = new HashingTokenizer());
        $place = static fn(IncludeInterface $include): ?string => match (1) {
            preg_match('/^userTsConfig-group-(\d+)$/', $include->getName(), $name) => "be_groups:$name[1]:TSconfig",
            preg_match('/^userTsConfig-package-(\w+)$/', $include->getName(), $name) => "EXT:$name[1]/Configuration/user.tsconfig",
            preg_match('/^userTsConfig-include-user(\d+)$/', $include->getName(), $name) => GeneralUtility::trimExplode(',', $user->user['tsconfig_includes'], true)[(int) $name[1]],
            default => $include->getName() === 'userTsConfig-user' ? "be_users:{$user->user['uid']}:TSconfig" : null,
        };
        $sources = new Sources(['user', $user->user['uid'], $user->userGroupsUID, $hashing->hash], $read, $place, static fn(): null => null);

        return $this->compiler->compile($sources, new Conditions(static fn(): array => ['page' => [], 'pageId' => 0]), null);
    }
}
