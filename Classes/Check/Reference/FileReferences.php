<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Backend\Icons;
use DevMcp\Reader\Fluid\Call;
use DevMcp\Reader\Source\File;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Paths that start with EXT:, in any kind of file. Imports, labels and icon sources have checks of their own.
 *
 * @internal
 */
final readonly class FileReferences implements Check
{
    public function __construct(private Extensions $extensions, private Icons $icons) {}

    public function name(): string
    {
        return 'files';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($scope->files() as $file) {
            $isProse = str_ends_with($file->path, '.xlf') || str_ends_with($file->path, '/ext_emconf.php');
            foreach ($isProse ? [] : $file->matches('~(@import\s+[\'"]|LLL:\s*)?\bEXT:(\w+)/([\w./@+-]*)([\'"]\s*\.(?!\.)|[{$*%]|\#\#\#| +[\w-]+[./]\w)?~') as $at => $match) {
                [, $prefix, $extension, $path] = $match;
                // Of a path that is computed, only the folder is known.
                $path = ($match[4] ?? '') === '' ? rtrim($path, '.') : (string) preg_replace('#[^/]*$#', '', $path);
                if ($prefix === '' && !str_ends_with($path, '.xlf') && !(str_ends_with($file->path, '/Configuration/Icons.php') && $this->icons->isSource("EXT:$extension/$path"))) {
                    yield from $this->check($file, $at, $extension, $path);
                }
            }
            foreach ($file->kind === 'html' ? Call::allIn($file->code()) : [] as $call) {
                [$path, $name] = [$call->arguments['path'] ?? null, $call->arguments['extensionName'] ?? null];
                if ($call->name === 'f:uri.resource' && $path !== null && $name !== null && !str_contains($path, ':')) {
                    yield from $this->check($file, $file->at($call->line), GeneralUtility::camelCaseToLowerCaseUnderscored($name), 'Resources/Public/' . strtok($path, '?#'));
                }
            }
        }
    }

    /** @return iterable<Finding> */
    private function check(File $file, string $at, string $extension, string $path): iterable
    {
        $package = $this->extensions->active()[$extension] ?? null;
        if ($package === null) {
            $nearest = Nearest::one($extension, array_keys($this->extensions->active()));
            $isTypo = $this->extensions->isMisspelt($extension);
            $fix = $isTypo ? "Did you mean $nearest?" : 'Install it, or correct the key.';
            yield from $file->isGuarded() && !$isTypo ? [] : [Finding::error('file-missing', $at, "EXT:$extension/$path names an extension that is not installed.", $fix)->asWarningIf(!$isTypo)];
        } elseif (!file_exists($absolute = $package->getPackagePath() . $path)) {
            $fix = Nearest::suggest(basename($absolute), @scandir(dirname($absolute)) ?: [], 'Correct the path. Letter case counts.');
            // An empty folder does not survive git, and does no harm as a root path.
            yield Finding::error('file-missing', $at, "EXT:$extension/$path does not exist.", $fix)->asWarningIf(pathinfo($path, PATHINFO_EXTENSION) === '' || (!$this->extensions->isOwn($package) && $file->isGuarded()));
        }
    }
}
