<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Check\Tca\TcaPlaces;
use DevMcp\Reader\Backend\Icons;
use DevMcp\Reader\Code\Places;
use DevMcp\Reader\Fluid\Call;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Icons without a file, and identifiers without an icon.
 *
 * @internal
 */
final readonly class IconReferences implements Check
{
    private const USES = '/(?:\bgetIcon\(\s*|\biconIdentifier[\'"]?\s*(?:=>|=|:)\s*)([\'"]?)(?<identifier>[a-z][\w.]*-[\w.-]+|[a-z]\w+(?=[\'"]))\1(?=\s*[,)\]]|[ \t\r]*$)/m';

    public function __construct(private Icons $icons, private TcaPlaces $tca) {}

    public function name(): string
    {
        return 'icons';
    }

    public function run(Scope $scope): iterable
    {
        $icons = $this->icons->all();
        foreach (array_filter($icons, static fn(array $icon): bool => $icon['at'] !== null && $icon['source'] !== null) as $identifier => ['source' => $source, 'at' => $at]) {
            $file = $scope->covers($at) && !str_contains((string) $source, '://') ? GeneralUtility::getFileAbsFileName(explode('#', (string) $source)[0]) : __FILE__;
            if (!is_file($file)) {
                yield Finding::error('icon-source', $at, "The icon $identifier is registered with $source, which does not exist.", Nearest::suggest(basename($file), @scandir(dirname($file) ?: '/none') ?: [], 'Correct the path.'));
            }
        }
        foreach ($this->uses($scope) as [$identifier, $place]) {
            $at = isset($icons[$identifier]) && $icons[$identifier]['deprecated'] === null ? null : $place();
            yield from match (true) {
                $at === null => [],
                isset($icons[$identifier]) => [Finding::warning('icon-deprecated', $at, "The icon $identifier is deprecated.", 'icon_lookup names others.')],
                default => [Finding::error('icon-missing', $at, "No icon $identifier is registered.", Nearest::suggest($identifier, array_keys($icons), 'Register it in Configuration/Icons.php, or use icon_lookup.'))
                    ->asWarningIf($scope->file(Places::fileOf($at))->isGuarded())],
            };
        }
    }

    /** @return iterable<array{string, \Closure(): ?string}> */
    private function uses(Scope $scope): iterable
    {
        foreach ($this->tca->texts($scope) as [$key, $text, $place]) {
            yield from $key === 'icon' && preg_match('/^[\w-]+$/D', $text) === 1 ? [[$text, static fn(): ?string => $place($text)]] : [];
        }
        foreach ($scope->files('php', 'typoscript', 'yaml') as $file) {
            foreach ($file->matches(self::USES) as $at => $match) {
                yield [$match['identifier'], static fn(): string => $at];
            }
        }
        foreach ($scope->files('html') as $file) {
            foreach (array_filter(Call::allIn($file->code()), static fn(Call $call): bool => $call->name === 'core:icon') as $call) {
                yield from array_map(static fn(string $identifier): array => [$identifier, static fn(): string => $file->at($call->line)], array_filter([$call->arguments['identifier'] ?? null, $call->arguments['overlay'] ?? null]));
            }
        }
    }
}
