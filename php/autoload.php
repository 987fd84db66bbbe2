<?php

declare(strict_types=1);

// The launcher and the rescue template must work where Composer's autoloader is missing or broken.
spl_autoload_register(static function (string $class): void {
    $roots = ['DevMcp\\Runtime\\' => '/php/src/', 'DevMcp\\' => '/Classes/', 'BalatD\\DevMcp\\' => '/php/api/'];
    foreach ($roots as $namespace => $folder) {
        $file = dirname(__DIR__) . $folder . strtr(substr($class, strlen($namespace)), '\\', '/') . '.php';
        if (str_starts_with($class, $namespace) && is_file($file)) {
            require $file;
            return;
        }
    }
});
