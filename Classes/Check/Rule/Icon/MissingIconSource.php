<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Icon;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Icon\RegisteredIcon;
use DevMcp\Check\CollectingRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Backend\Icons;
use DevMcp\Reader\Code\Node\ArrayKey;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * @implements CollectingRule<RegisteredIcon>
 *
 * @internal
 */
final readonly class MissingIconSource implements CollectingRule
{
    public function __construct(private Icons $icons) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'icon-source',
            group: Group::Icons,
            level: Level::Error,
            summary: 'An icon in Configuration/Icons.php is registered with a file that does not exist.',
            reason: 'The backend shows a broken image or nothing wherever the icon is used.',
            reads: [Language::Php],
        );
    }

    public function collect(Source $source): iterable
    {
        if (!str_ends_with($source->path, '/' . Icons::FILE)) {
            return;
        }
        foreach ($source->nodes(ArrayKey::class) as $key) {
            $icon = $this->icons->all()[$key->name] ?? null;
            if ($icon !== null && $key->opensArray && count($key->path) === 1) {
                yield $icon;
            }
        }
    }

    public function judge(array $collected, Scope $scope): iterable
    {
        foreach ($collected as $icon) {
            if ($icon->source === null || str_contains($icon->source, '://')) {
                continue;
            }
            $file = GeneralUtility::getFileAbsFileName(explode('#', $icon->source)[0]);
            if (is_file($file)) {
                continue;
            }
            $neighbours = $file === '' ? [] : @scandir(dirname($file));

            yield new Problem(
                $this->icons->declarationOf($icon->identifier),
                "The icon $icon->identifier is registered with $icon->source, which does not exist.",
                Nearest::suggest(basename($file), $neighbours ?: [], 'Correct the path.'),
            );
        }
    }
}
