<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Answer\Tree;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Runtime\Native\Core;
use Psr\Container\ContainerInterface;

/**
 * The labels in the XLIFF files of all extensions, for the search.
 *
 * @phpstan-import-type Thing from Lookup
 *
 * @internal
 */
final readonly class LabelCatalog
{
    private const HOMES = ['Resources/Private/Language', 'Configuration/Sets', 'ContentBlocks'];
    private const DOMAINS = 'TYPO3\CMS\Core\Localization\TranslationDomainMapper';

    public function __construct(
        private Folders $folders,
        private Installation $installation,
        private Memo $memo,
        private ?ContainerInterface $container = null,
        private ?LabelResources $resources = null,
    ) {}

    /** @return iterable<Thing> */
    public function things(): iterable
    {
        $overridden = Core::encode(Tree::plain([$GLOBALS['TYPO3_CONF_VARS']['SYS']['locallangXMLOverride'] ?? [], $GLOBALS['TYPO3_CONF_VARS']['LANG']['resourceOverrides'] ?? []]));
        foreach ($this->folders->all() as $extension => $folder) {
            $files = array_merge(...array_map(static fn(string $home): array => Files::below("$folder/$home", '/\.xlf$/'), self::HOMES));
            $domains = array_flip($this->container?->has(self::DOMAINS) ? $this->container->get(self::DOMAINS)->findLabelResourcesInPackage($extension) : []);
            foreach (preg_grep('#/[a-z]{2,3}([_-][A-Za-z]{2,4})?\.[^/]+\.xlf$#', $files, PREG_GREP_INVERT) ?: [] as $file) {
                $resource = "EXT:$extension" . substr($file, strlen($folder));
                $texts = str_contains($overridden, "\"$resource\"") ? $this->resources?->labels($resource) : null;
                $translations = $this->installation->isOwn($file) ? $this->translationsOf($file, $files) : [];
                foreach (array_filter(Xliff::units((string) file_get_contents($file)), static fn(array $unit): bool => !$unit['unused']) as ['id' => $key, 'source' => $text, 'line' => $line]) {
                    $references = [...isset($domains[$resource]) ? ["$domains[$resource]:$key", "LLL:$domains[$resource]:$key"] : [], "LLL:$resource:$key"];
                    $text = trim((string) preg_replace('/\s+/', ' ', $texts[$key] ?? $text));
                    $missing = array_keys(array_filter($translations, static fn(array $translated): bool => !isset($translated[$key])));
                    $data = ['reference' => $references[0], 'text' => Core::shorten($text, 160), 'at' => $this->installation->relative($file) . ":$line", 'missingIn' => $missing];
                    yield ['names' => [...$references, $key], 'title' => $text, 'body' => $key, 'groups' => [$extension], 'data' => $data + ['resource' => $resource, 'key' => $key]];
                }
            }
        }
    }

    /**
     * From the extension's own file, or else from a language pack.
     *
     * @param array<string, mixed> $label
     */
    public function translation(array $label, string $language): ?string
    {
        $project = $this->installation->project;
        $file = $this->installation->absolute(Places::fileOf($label['at']));
        $packs = $project->vendor === null ? "$project->config/l10n" : "$project->var/labels";
        foreach (array_unique([$language, strtr($language, '-', '_'), strtr($language, '_', '-'), substr($language, 0, 2)]) as $code) {
            foreach (array_filter([dirname($file) . "/$code." . basename($file), "$packs/$code/" . dirname(substr($label['resource'], 4)) . "/$code." . basename($file)], is_file(...)) as $each) {
                $text = $this->memo->get([self::class, $each, hash_file('xxh3', $each)], static fn(): array => self::targets($each))[$label['key']] ?? null;
                if ($text !== null) {
                    return Core::shorten($text, 160);
                }
            }
        }

        return null;
    }

    /**
     * @param list<string> $files
     * @return array<string, array<string, string>> by language and key
     */
    private function translationsOf(string $file, array $files): array
    {
        $siblings = preg_grep('#^' . preg_quote(dirname($file), '#') . '/[\w-]+\.' . preg_quote(basename($file), '#') . '$#', $files) ?: [];

        return array_combine(array_map(static fn(string $each): string => explode('.', basename($each))[0], $siblings), array_map(self::targets(...), $siblings));
    }

    /** @return array<string, string> */
    private static function targets(string $file): array
    {
        return array_filter(array_column(array_filter(Xliff::units((string) file_get_contents($file)), static fn(array $unit): bool => $unit['approved']), 'target', 'id'), is_string(...));
    }
}
