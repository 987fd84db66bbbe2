<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow;

use DevMcp\Context\Packed;
use DevMcp\Reader\Flow\Renderer\ActionName;
use DevMcp\Reader\Flow\Walk\Ledger;
use DevMcp\Reader\Flow\Walk\TemplateFiles;
use DevMcp\Reader\Fluid\View\ViewKind;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * The outcome of walking all templates that something is known to render.
 *
 * @internal
 */
#[Exclude]
final class Survey
{
    /**
     * @param list<MissingPath> $missingPaths
     * @param list<Lack> $lacks
     * @param array<string, list<Inclusion>> $unresolved by file: what none of its renderers finds
     * @param array<string, list<ActionName>> $actions by file
     * @param array<Visits>|Packed $visits by file. Only a description needs them, so they are packed.
     * @param array<string, string> $hashes of the texts that all this rests on, by absolute path
     */
    private function __construct(
        public readonly array $missingPaths,
        public readonly array $lacks,
        private readonly array $unresolved,
        private readonly array $actions,
        private array|Packed $visits,
        private readonly array $hashes,
    ) {}

    /** @param \Closure(array<mixed>): ?Packed $pack */
    public static function of(Ledger $ledger, TemplateFiles $files, \Closure $pack): self
    {
        $unresolved = [];
        $actions = [];
        foreach ($ledger->visits as $file => $visits) {
            $unresolved[$file] = self::unresolvedAmong($visits->inclusions);
            $ofPlugins = array_values(array_filter($visits->actions));
            $actions[$file] = count($ofPlugins) === count($visits->actions) ? $ofPlugins : [];
        }

        return new self(
            $ledger->missingPaths(),
            $ledger->lacks(),
            array_filter($unresolved),
            array_filter($actions),
            $pack($ledger->visits) ?? $ledger->visits,
            $files->hashes,
        );
    }

    /** The edit of a template needs no new boot, so the texts have to be compared. */
    public function isCurrent(): bool
    {
        foreach ($this->hashes as $file => $hash) {
            if (TemplateFiles::hashOf((string) @file_get_contents($file)) !== $hash) {
                return false;
            }
        }

        return true;
    }

    /** Null unless the file asks for it, and none of its renderers finds it. */
    public function unresolved(string $file, ViewKind $kind, string $name): ?Inclusion
    {
        foreach ($this->unresolved[$file] ?? [] as $inclusion) {
            if ($inclusion->kind === $kind && $inclusion->name === $name) {
                return $inclusion;
            }
        }

        return null;
    }

    /** @return list<ActionName> none if no plugin renders the file, or if something else does too */
    public function actionsOf(string $file): array
    {
        return $this->actions[$file] ?? [];
    }

    public function visitsOf(string $file): Visits
    {
        if ($this->visits instanceof Packed) {
            $this->visits = $this->visits->unpack();
        }

        return $this->visits[$file] ?? new Visits();
    }

    /**
     * @param array<Inclusion> $inclusions
     * @return list<Inclusion>
     */
    private static function unresolvedAmong(array $inclusions): array
    {
        $unresolved = [];
        $found = [];
        foreach ($inclusions as $inclusion) {
            $key = "{$inclusion->kind?->value} $inclusion->name";
            if ($inclusion->file === null) {
                $unresolved[$key] = $inclusion;
            } else {
                $found[$key] = true;
            }
        }

        return array_values(array_diff_key($unresolved, $found));
    }
}
