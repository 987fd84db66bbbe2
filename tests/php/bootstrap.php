<?php

declare(strict_types=1);

// These tests have TYPO3's classes and the native library, but no booted TYPO3.

use DevMcp\Runtime\Native\Core;
use DevMcp\Runtime\Native\Library;
use DevMcp\Runtime\Native\LibraryKind;

require dirname(__DIR__, 2) . '/.build/vendor/autoload.php';

Core::use(Library::at(Library::bundledFolder() . '/' . LibraryKind::CAbi->fileName())->load());
