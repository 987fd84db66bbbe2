<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Answer\Table;
use DevMcp\Bridge\Boot\PrivateCaches;
use DevMcp\Bridge\Request\WebEnvironment;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Native\Core;
use DevMcp\Simulation\Sandbox\Sandbox;
use Psr\Container\ContainerInterface;
use Psr\Http\Message\UriInterface;
use TYPO3\CMS\Core\Error\Http\StatusException;
use TYPO3\CMS\Frontend\Http\Application;

/**
 * Runs the real frontend in this process, cut off from the site's database, caches, logs, mail and network.
 *
 * @internal
 */
final readonly class Renderer
{
    private const REPEATED_FROM = 5;

    public function __construct(
        private ContainerInterface $container,
        private Sandbox $sandbox,
        private Incidents $incidents,
        private TemplateWatch $templates,
        private Installation $installation,
    ) {}

    /**
     * @param string $typoScriptVersion differs if the page's TypoScript does, whatever core's cache would think
     * @return array{array<string, mixed>, string} the report and the body
     */
    public function render(UriInterface $uri, string $typoScriptVersion): array
    {
        PrivateCaches::leaveSite();
        PrivateCaches::move('typoscript', $this->installation->generation . "/typoscript-$typoScriptVersion");
        $this->sandbox->enter();
        Outbox::install();
        $this->templates->install();
        $this->incidents->listen();
        $request = WebEnvironment::enter($uri);
        [$response, $echoed, $depth] = [null, '', ob_get_level()];
        ob_start();
        try {
            $response = $this->container->get(Application::class)->handle($request);
        } catch (\Throwable $error) {
            $this->incidents->note($error, isSwallowed: false);
        }
        while (ob_get_level() > $depth) {
            $echoed = ob_get_clean() . $echoed;
        }
        $body = (string) $response?->getBody();
        $type = (string) $response?->getHeaderLine('Content-Type');

        return [[
            'status' => $response?->getStatusCode() ?? self::statusOf($error ?? null),
            'location' => $response?->getHeaderLine('Location'),
            'contentType' => str_starts_with($type, 'text/html') ? null : $type,
            'title' => preg_match('/<title>([^<]{1,200})/', $body, $title) === 1 ? html_entity_decode($title[1]) : null,
            'bytes' => strlen($body),
            'queries' => array_sum($this->sandbox->statements),
            'printed' => Table::of(PrintedErrors::in($body, $echoed)),
            'heldBack' => array_values(array_unique(array_map(static fn(string $each): string => Core::shorten($each, 300), [...Outbox::$heldBack, ...$this->sandbox->heldBack]))),
            'repeatedQueries' => Table::of($this->repeatedQueries()),
            'templates' => array_map($this->installation->relative(...), $this->templates->files()),
        ] + $this->incidents->report(), $body];
    }

    private static function statusOf(?\Throwable $error): int
    {
        return $error instanceof StatusException && preg_match('/ (\d{3}) /', implode(' ', $error->getStatusHeaders()), $status) === 1 ? (int) $status[1] : 500;
    }

    /** @return list<array{times: int, query: string}> */
    private function repeatedQueries(): array
    {
        $repeated = array_filter($this->sandbox->statements, static fn(int $times): bool => $times >= self::REPEATED_FROM);
        arsort($repeated);
        $row = static fn(string $query, int $times): array => ['times' => $times, 'query' => Core::shorten(str_replace(['"', '`'], '', $query), 160)];

        return array_slice(array_map($row, array_keys($repeated), $repeated), 0, 3);
    }
}
