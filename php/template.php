<?php

declare(strict_types=1);

if (PHP_SAPI !== 'cli') {
    exit;
}

require __DIR__ . '/autoload.php';

DevMcp\Runtime\Native\Core::use(DevMcp\Runtime\Native\Library::at($_SERVER['argv'][1])->load());
DevMcp\Host\Worker\Template::main();
