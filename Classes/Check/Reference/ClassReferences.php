<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Code\ClassNames;
use DevMcp\Reader\Registry\Hooks;
use DevMcp\Reader\Source\File;

/**
 * Classes and methods that code and configuration name.
 *
 * @internal
 */
final readonly class ClassReferences implements Check
{
    /** A whole value, not a word in a sentence, and in PHP not a key. */
    private const IN_TEXT = '/(?:^|[=:>\'"@-])[ \t]*\\\\{0,2}([A-Z]\w*+(?:\\\\{1,2}[A-Z]\w*+){2,})(?:(?:->|-&gt;)(\w++))?(?=[\'"](?! *=>)|[:<]|[ \t\r]*$)/m';

    public function __construct(private Memo $memo) {}

    public function name(): string
    {
        return 'classes';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($scope->files('php', 'typoscript', 'yaml', 'xml') as $file) {
            yield from str_ends_with($file->path, '.xlf') ? [] : $this->memo->get([self::class, $file->path, $file->text()], static fn(): array => [...self::check($file), ...self::ownName($file)]);
        }
        foreach (Hooks::plugins() as ['controller' => $controller, 'actions' => $actions, 'plugin' => $plugin]) {
            $path = ClassLocator::file($controller);
            foreach ($path !== null && $scope->covers($path) ? $actions : [] as $action) {
                yield from self::method($scope->file((string) $path)->name, $controller, "{$action}Action", "The plugin $plugin has the action $action, but ");
            }
        }
    }

    /** @return iterable<Finding> */
    private static function check(File $file): iterable
    {
        $uses = array_map(static fn(array $use): array => [$use['class'], $use['method'], $file->at($use['line'])], $file->kind === 'php' ? ClassNames::in($file->code()) : []);
        foreach ($file->kind === 'php' && str_contains($file->path, '/Classes/') ? [] : $file->matches(self::IN_TEXT) as $at => $match) {
            // In PHP, what has no method is a name that the tokens have shown already.
            array_push($uses, ...$file->kind !== 'php' || isset($match[2]) ? [[str_replace('\\\\', '\\', $match[1]), $match[2] ?? null, $at]] : []);
        }
        $seen = [];
        foreach ($uses as [$class, $method, $at]) {
            $folder = ClassLocator::folder($class);
            if (ClassLocator::exists($class)) {
                yield from $method === null ? [] : self::method($at, $class, $method);
            } elseif (!isset($seen[$class]) && !self::mayBeAbsent($file, $class, $folder)) {
                $seen[$class] = true;
                $short = ClassNames::short($class);
                $fix = Nearest::suggest($short, array_diff(str_replace('.php', '', @scandir($folder ?? '/none') ?: []), [$short]), 'Correct the name or import it. class_describe tells what replaced a removed class.');
                // Code for another version, or for an optional package, may never run here.
                $isOwn = $folder !== null && Installation::current()->isOwn((string) (realpath($folder) ?: realpath(dirname($folder))));
                $isForeign = $folder === null && str_contains($class, '\\');
                yield Finding::error('class-missing', $at, "There is no class $class.", $fix)->asWarningIf($isForeign || (!$isOwn && ($file->isGuarded() || str_contains($file->path, '/Classes/'))));
            }
        }
    }

    private static function mayBeAbsent(File $file, string $class, ?string $folder): bool
    {
        $short = ClassNames::short($class);

        return ($folder === null && $file->isGuarded())
            || ($folder !== null && is_dir("$folder/$short"))
            || preg_match('/\b(class|interface|trait|enum)\s+' . $short . '\b|_exists\([^)]*\b' . $short . '\b/', $file->code()) === 1;
    }

    /** @return iterable<Finding> */
    private static function method(string $at, string $class, string $method, string $lead = ''): iterable
    {
        try {
            $methods = @class_exists($class) ? get_class_methods($class) : null;
        } catch (\Error) {
            return;
        }
        if ($methods !== null && !method_exists($class, $method) && !method_exists($class, '__call')) {
            yield Finding::error('class-method', $at, "$lead$class has no method $method.", Nearest::suggest($method, $methods, 'Add it, or correct the name.'))
                // In a class, such a text is often only a name for something.
                ->asWarningIf($lead === '' && str_contains($at, '/Classes/'));
        }
    }

    /** @return iterable<Finding> */
    private static function ownName(File $file): iterable
    {
        foreach (str_contains($file->path, '/Classes/') ? $file->matches('/\bnamespace\s+([\w\\\\]+)\s*;.*?^(?:(?:final|abstract|readonly)\s+)*(?:class|interface|trait|enum)\s+(\w+)/ms') : [] as $at => [, $namespace, $name]) {
            if (!ClassLocator::exists("$namespace\\$name")) {
                yield Finding::error('class-name', $at, "The autoloader does not find $namespace\\$name in this file.", 'Match the namespace and name to the path and to "autoload" in composer.json, then run composer dump-autoload.');
            }
        }
    }
}
