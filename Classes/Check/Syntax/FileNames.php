<?php

declare(strict_types=1);

namespace DevMcp\Check\Syntax;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Source\File;

/**
 * TYPO3 finds most configuration by its file name, and ignores a file that is named almost right.
 *
 * @internal
 */
final readonly class FileNames implements Check
{
    private const SHARED = ['config.yaml', 'settings.yaml', 'setup.typoscript', 'constants.typoscript', 'page.tsconfig'];
    private const IN_EXTENSION = ['ext_localconf.php', 'ext_tables.sql', 'ext_tables.php', 'ext_emconf.php', 'ext_conf_template.txt',
        'Configuration/Services.yaml', 'Configuration/Services.php', 'Configuration/Icons.php', 'Configuration/RequestMiddlewares.php',
        'Configuration/JavaScriptModules.php', 'Configuration/ExpressionLanguage.php', 'Configuration/ContentSecurityPolicies.php',
        'Configuration/page.tsconfig', 'Configuration/user.tsconfig', 'Configuration/Backend/Modules.php', 'Configuration/Backend/Routes.php',
        'Configuration/Backend/AjaxRoutes.php', 'Configuration/Extbase/Persistence/Classes.php'];

    public function __construct(private Extensions $extensions) {}

    public function name(): string
    {
        return 'files';
    }

    public function run(Scope $scope): iterable
    {
        foreach ([...$scope->files(), ...$scope->files('other')] as $path => $file) {
            [$folder, $expected] = $this->expectedFor($path);
            $inner = substr($path, strlen($folder));
            foreach (in_array($inner, $expected, true) ? [] : $expected as $name) {
                if (self::isAlmost($inner, $name) && !file_exists($folder . $name) && !self::isNamed(basename($path), $scope)) {
                    yield Finding::error('file-name', $file->name, "TYPO3 does not read this file. It looks for $name.", "Rename it to $name.");
                    break;
                }
            }
        }
    }

    /** @return array{string, list<string>} a folder, and the names below it that this file may be meant to have */
    private function expectedFor(string $path): array
    {
        if (preg_match('#^(.*/(?:Configuration/Sets|sites)/[^/]+/)[^/]+$#', $path, $set) === 1) {
            return [$set[1], [...self::SHARED, 'settings.definitions.yaml', 'route-enhancers.yaml']];
        }
        $owner = preg_match('#/Classes/|/Resources/#', $path) === 1 ? null : $this->extensions->ownerOf($path);
        if ($owner === null) {
            return ['', []];
        }
        $below = basename(dirname($path)) . '/' . basename($path);
        $inFolders = str_ends_with($path, '.php') ? ['Configuration/TCA/Overrides/' . basename($path), 'Configuration/TCA/' . basename($path)] : ["Configuration/Sets/$below"];

        return [realpath($this->extensions->active()[$owner]->getPackagePath()) . '/', [...self::IN_EXTENSION, ...$inFolders]];
    }

    private static function isAlmost(string $name, string $expected): bool
    {
        $stem = static fn(string $name): string => (string) preg_replace('/\.(ya?ml)$|[_-]/', '', (string) preg_replace('/\.(ts|txt|tsconfig|typoscript)$/', '.ts', strtolower($name)));

        return strlen($name) < 200 && levenshtein($stem($name), $stem($expected)) <= 1;
    }

    /** Then it is imported by hand. */
    private static function isNamed(string $name, Scope $scope): bool
    {
        return array_filter($scope->files(), static fn(File $file): bool => str_contains($file->code(), "/$name")) !== [];
    }
}
