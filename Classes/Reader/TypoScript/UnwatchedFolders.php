<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Includes\IncludeTree;
use DevMcp\Context\Installation;

/**
 * The folders outside any extension that TypoScript imports from, such as fileadmin. The server does not watch them.
 *
 * @internal
 */
final readonly class UnwatchedFolders
{
    public string $fingerprint;

    /** @param list<string> $folders */
    private function __construct(private array $folders)
    {
        $this->fingerprint = $this->takeFingerprint();
    }

    public static function of(IncludeTree $tree): self
    {
        $installation = Installation::current();
        $folders = [];
        foreach (preg_grep('#^(EXT:|\./)#', $tree->paths(), PREG_GREP_INVERT) ?: [] as $written) {
            $path = IncludeTree::absolute($written);
            $real = realpath($path) ?: $path;
            if ($path !== '' && !$installation->isOwn($real) && !$installation->isThirdParty($real)) {
                array_push($folders, $path, dirname($path));
            }
        }

        return new self(array_values(array_unique($folders)));
    }

    public function areUnchanged(): bool
    {
        return $this->takeFingerprint() === $this->fingerprint;
    }

    private function takeFingerprint(): string
    {
        $hashes = [];
        foreach (array_filter($this->folders, is_dir(...)) as $folder) {
            foreach (preg_grep('/\.(typoscript|tsconfig)$/', scandir($folder) ?: []) ?: [] as $name) {
                $hashes["$folder/$name"] = @hash_file('xxh3', "$folder/$name");
            }
        }

        return hash('xxh3', serialize($hashes));
    }
}
