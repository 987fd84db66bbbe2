<?php

declare(strict_types=1);

return (new PhpCsFixer\Config())
    ->setCacheFile(__DIR__ . '/.build/php-cs-fixer.cache')
    ->setFinder(PhpCsFixer\Finder::create()->in(__DIR__)->exclude(['target', 'var'])->append([__FILE__, __DIR__ . '/php/bin/devmcp']))
    ->setRules([
        '@PER-CS' => true,
        'no_unused_imports' => true,
        'ordered_imports' => true,
        'single_quote' => true,
    ]);
