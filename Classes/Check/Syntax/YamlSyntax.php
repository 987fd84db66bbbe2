<?php

declare(strict_types=1);

namespace DevMcp\Check\Syntax;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use Symfony\Component\Yaml\Exception\ParseException;
use Symfony\Component\Yaml\Yaml;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * @internal
 */
final class YamlSyntax implements Check
{
    public function name(): string
    {
        return 'yaml';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($scope->files('yaml') as $file) {
            try {
                $content = @Yaml::parse($file->text(), Yaml::PARSE_CUSTOM_TAGS);
            } catch (ParseException $error) {
                yield Finding::error('yaml-syntax', $file->at($error->getParsedLine() > 0 ? $error->getParsedLine() : null), $error->getMessage(), 'Correct the YAML. Indent with spaces.');
                continue;
            }
            foreach (array_filter(array_column((array) (is_array($content) ? $content['imports'] ?? [] : []), 'resource'), is_string(...)) as $resource) {
                if (strpbrk($resource, ':%*') === false && !file_exists(dirname($file->path) . "/$resource") && !is_file(GeneralUtility::getFileAbsFileName($resource))) {
                    yield Finding::error('file-missing', $file->placeOf($resource), "The import $resource does not exist.", 'Correct the path.');
                }
            }
            foreach (str_contains($file->path, '/sites/') ? $file->matches('/%env\(["\']?(\w+)["\']?\)%/') : [] as $at => [, $variable]) {
                if (getenv($variable) === false) {
                    yield Finding::warning('env-missing', $at, "The environment variable $variable is not set here, so the placeholder stays as it is.", 'Set it.');
                }
            }
        }
    }
}
