<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\View;

use DevMcp\Bridge\Fluid\TemplateResolver;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Reader\TypoScript\Node;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Utility\ArrayUtility;

/**
 * The `templateRootPaths` of one view.
 *
 * @internal
 */
#[Exclude]
final readonly class RootPaths
{
    /** @param array<Node> $roots by their keys in TypoScript */
    private function __construct(private array $roots, private Installation $installation) {}

    /** @param Node $view a FLUIDTEMPLATE, or the `view` of a plugin */
    public static function of(Node $view, Installation $installation): self
    {
        $isSet = static fn(Node $root): bool => (string) $root->value !== '' || $root->size > 0;

        return new self(array_filter($view->at('templateRootPaths')?->children() ?? [], $isSet), $installation);
    }

    public function isEmpty(): bool
    {
        return $this->roots === [];
    }

    public function lieInExtensions(): bool
    {
        return $this->roots !== [] && preg_grep('/^EXT:/', self::folders($this->roots), PREG_GREP_INVERT) === [];
    }

    /** With a folder that loses against all others, unless it is among them. */
    public function withFallback(string $folder): self
    {
        if (in_array($folder, self::folders($this->roots), true)) {
            return $this;
        }
        $lowestKey = min([0, ...array_filter(array_keys($this->roots), is_int(...))]);

        return new self([$lowestKey - 1 => new Node($folder)] + $this->roots, $this->installation);
    }

    /**
     * @param string|null $controller null for a FLUIDTEMPLATE
     * @return list<TemplateCandidate> the strongest root path first
     */
    public function candidates(?string $controller, string $name, string $format, ?Location $namedAt): array
    {
        $label = $controller === null ? $name : "$controller/$name";
        $find = static fn(array $roots): ?string
            => TemplateResolver::find(self::folders($roots), $controller ?? 'Default', $name, $format);
        $winner = $find($this->roots);
        $candidates = $winner === null ? [new TemplateCandidate($label, TemplateStatus::InNoRootPath, $namedAt)] : [];
        foreach (array_reverse(ArrayUtility::sortArrayWithIntegerKeys($this->roots), true) as $key => $root) {
            $rootPath = $root->history === [] ? 'default' : (string) $key;
            $at = $root->lastWrite()?->location();
            if ($root->size > 0) {
                $candidates[] = new TemplateCandidate($label, TemplateStatus::RootPathIsComputed, $at, null, $rootPath);
            }
            foreach (self::withPlainTwin($find([$root])) as $file) {
                $status = $file === $winner ? TemplateStatus::Wins : TemplateStatus::Shadowed;
                $shown = $this->installation->relative($file);
                $candidates[$file] ??= new TemplateCandidate($label, $status, $at, $shown, $rootPath);
            }
        }

        return array_values($candidates);
    }

    /** @return array<string> `Name.fluid.html` shadows a `Name.html` beside it. */
    private static function withPlainTwin(?string $file): array
    {
        if ($file === null) {
            return [];
        }

        return array_filter([$file, (string) preg_replace('/\.fluid(\.\w+)$/', '$1', $file)], is_file(...));
    }

    /**
     * @param array<Node> $roots
     * @return array<string>
     */
    private static function folders(array $roots): array
    {
        return array_map(static fn(Node $root): string => (string) $root->value, $roots);
    }
}
