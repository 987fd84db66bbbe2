<?php

declare(strict_types=1);

namespace DevMcp\Check\Syntax;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Runtime\Failure;

/**
 * @internal
 */
final class XmlSyntax implements Check
{
    public function name(): string
    {
        return 'xml';
    }

    public function run(Scope $scope): iterable
    {
        if (!function_exists('simplexml_load_string')) {
            throw new Failure('This PHP lacks the XML extensions.');
        }
        libxml_use_internal_errors(true);
        foreach ($scope->files('xml') as $file) {
            libxml_clear_errors();
            if (simplexml_load_string($file->text(), options: LIBXML_NONET) === false) {
                $error = libxml_get_errors()[0] ?? null;
                yield Finding::error('xml-syntax', $file->at($error?->line), trim($error->message ?? 'The file is empty.'), 'Correct the XML. A bare & is written &amp;.');
            }
        }
    }
}
