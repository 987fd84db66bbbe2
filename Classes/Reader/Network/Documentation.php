<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Answer\Miss;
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

    /** @return list<DocumentationHit> */
    public function search(string $query, string $major, ?string $scope, int $page): array
    {
        $url = self::SITE . 'search/suggest?' . http_build_query([
            'q' => $query,
            'filters' => ['version' => [$major => 'true']],
            'page' => $page,
            'scope' => $scope,
        ]);
        $reply = $this->http->json($url) ?? throw Http::unexpected($url, 'its search answered with status 404');
        if (!is_array($reply['results'] ?? null)) {
            throw Http::unexpected($url, 'its reply has no results');
        }
        $results = array_values(array_filter($reply['results'], is_array(...)));

        return array_map(self::hit(...), $results);
    }

    /** The text of a page, or of the section that the URL's fragment names. */
    public function read(string $url): string
    {
        if (!str_starts_with($url, self::SITE)) {
            throw new Failure('Only pages below ' . self::SITE . ' can be read.');
        }
        $parts = explode('#', $url, 2);
        $html = $this->http->get($parts[0]) ?? throw new Miss('docs.typo3.org has no such page (status 404).');
        $xpath = new \DOMXPath((new HTML5(['disable_html_ns' => true]))->loadHTML($html));
        foreach (self::pathsToTheText($parts[1] ?? '') as $path) {
            $found = $xpath->query($path);
            $element = $found === false ? null : $found->item(0);
            if ($element instanceof \DOMElement) {
                return HtmlText::of($element);
            }
        }

        throw Http::unexpected($url, 'its reply is not a page');
    }

    /** @return list<string> XPath expressions, the narrowest first */
    private static function pathsToTheText(string $fragment): array
    {
        $wholePage = ['//*[@itemprop="articleBody"]', '//main', '/*'];
        if (preg_match('/^[\w.:-]+$/D', $fragment) !== 1) {
            return $wholePage;
        }

        return ["//*[@id='$fragment']/ancestor-or-self::section[1]", ...$wholePage];
    }

    /** @param array<mixed> $result */
    private static function hit(array $result): DocumentationHit
    {
        $manual = trim(self::plain($result['manual_slug'] ?? null, 200), '/');
        $page = ltrim(self::plain($result['relative_url'] ?? null, 400), '/');
        $fragment = self::plain($result['fragment'] ?? null, 200);

        return new DocumentationHit(
            title: self::plain($result['snippet_title'] ?? null, 200),
            manual: self::plain($result['manual_title'] ?? null, 100),
            url: rtrim(self::SITE . "$manual/$page#$fragment", '#'),
            text: self::plain($result['snippet_content'] ?? null, 320),
        );
    }

    private static function plain(mixed $html, int $bytes): string
    {
        if (!is_string($html)) {
            return '';
        }
        $text = html_entity_decode($html, ENT_QUOTES | ENT_HTML5);

        return Core::shorten(trim((string) preg_replace('/\s+/', ' ', $text)), $bytes);
    }
}
