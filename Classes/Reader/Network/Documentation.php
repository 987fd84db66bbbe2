<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use Masterminds\HTML5;

/**
 * The search and the pages of docs.typo3.org.
 *
 * @internal
 */
final readonly class Documentation
{
    private const SITE = 'https://docs.typo3.org/';

    public function __construct(private Http $http) {}

    public function installedMajor(): string
    {
        return (string) InstalledVersion::major();
    }

    /**
     * @return list<array{title: string, manual: string, url: string, text: string}>
     */
    public function search(string $query, string $major, ?string $scope, int $page): array
    {
        $url = self::SITE . 'search/suggest?' . http_build_query(['q' => $query, 'filters' => ['version' => [$major => 'true']], 'page' => $page, 'scope' => $scope]);
        $reply = $this->http->json($url) ?? throw Http::unexpected($url, 'its search answered with status 404');
        $results = is_array($reply['results'] ?? null) ? $reply['results'] : throw Http::unexpected($url, 'its reply has no results');
        return array_values(array_map(self::row(...), array_filter($results, is_array(...))));
    }

    /**
     * The text of a page, or of the section that the URL's fragment names.
     */
    public function read(string $url): string
    {
        if (!str_starts_with($url, self::SITE)) {
            throw new Failure('Only pages below ' . self::SITE . ' can be read.');
        }
        [$address, $fragment] = explode('#', $url, 2) + [1 => ''];
        $html = $this->http->get($address) ?? throw new Miss('docs.typo3.org has no such page (status 404).');
        $document = (new HTML5(['disable_html_ns' => true]))->loadHTML($html);
        $xpath = new \DOMXPath($document);
        $named = preg_match('/^[\w.:-]+$/D', $fragment) === 1 ? ["//*[@id='$fragment']/ancestor-or-self::section[1]"] : [];
        foreach ([...$named, '//*[@itemprop="articleBody"]', '//main', '/*'] as $query) {
            if (($element = ($xpath->query($query) ?: [])[0] ?? null) instanceof \DOMElement) {
                return HtmlText::of($element);
            }
        }
        throw Http::unexpected($url, 'its reply is not a page');
    }

    /**
     * @param array<mixed> $result
     * @return array{title: string, manual: string, url: string, text: string}
     */
    private static function row(array $result): array
    {
        $text = static fn(string $key, int $bytes): string => is_string($result[$key] ?? null)
            ? Core::shorten(trim((string) preg_replace('/\s+/', ' ', html_entity_decode($result[$key], ENT_QUOTES | ENT_HTML5))), $bytes)
            : '';
        return [
            'title' => $text('snippet_title', 200),
            'manual' => $text('manual_title', 100),
            'url' => self::SITE . trim($text('manual_slug', 200), '/') . '/' . ltrim($text('relative_url', 400), '/') . rtrim('#' . $text('fragment', 200), '#'),
            'text' => $text('snippet_content', 320),
        ];
    }
}
