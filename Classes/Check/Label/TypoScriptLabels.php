<?php

declare(strict_types=1);

namespace DevMcp\Check\Label;

use DevMcp\Check\Reference\TextSearch;
use DevMcp\Check\Scope;
use DevMcp\Reader\Source\Language;

/**
 * The labels that the project's TypoScript sets under `_LOCAL_LANG`, for any plugin and language.
 *
 * @internal
 */
final class TypoScriptLabels
{
    /** @var \WeakMap<Scope, list<string>> */
    private \WeakMap $keys;

    public function __construct(private readonly TextSearch $search)
    {
        $this->keys = new \WeakMap();
    }

    public function has(string $key, Scope $scope): bool
    {
        $this->keys[$scope] ??= $this->findKeys($scope);

        return in_array($key, $this->keys[$scope], true);
    }

    /** @return list<string> */
    private function findKeys(Scope $scope): array
    {
        $keys = [];
        foreach ($this->search->find($scope, '_LOCAL_LANG', Language::TypoScript) as $text) {
            if (preg_match('/\._LOCAL_LANG\.[\w-]+\.(.+)/', (string) $text->key, $path) === 1) {
                $keys[] = stripslashes($path[1]);
            }
        }

        return $keys;
    }
}
