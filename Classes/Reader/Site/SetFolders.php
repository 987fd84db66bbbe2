<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Memo;
use Symfony\Component\Yaml\Exception\ParseException;
use Symfony\Component\Yaml\Yaml;

/**
 * Where each set lies. A set's definition does not know.
 *
 * @internal
 */
final class SetFolders
{
    /** @var array{folders: array<string, string>, unparsable: array<string, string>}|null */
    private ?array $found = null;

    public function __construct(private readonly Extensions $extensions, private readonly Memo $memo) {}

    /**
     * Null for a set that an extension registers from PHP.
     */
    public function of(string $set): ?string
    {
        return $this->scan()['folders'][$set] ?? null;
    }

    /**
     * Core reports all of these under one empty name.
     *
     * @return array<string, string> the parser's message by file and line
     */
    public function unparsable(): array
    {
        return $this->scan()['unparsable'];
    }

    /**
     * @return array{folders: array<string, string>, unparsable: array<string, string>}
     */
    private function scan(): array
    {
        return $this->found ??= $this->memo->get([self::class], function (): array {
            $found = ['folders' => [], 'unparsable' => []];
            foreach ($this->extensions->files('Configuration/Sets/*/config.yaml') as $file) {
                try {
                    $found['folders'][(string) (Yaml::parseFile($file)['name'] ?? '')] = dirname((string) realpath($file));
                } catch (ParseException $error) {
                    $found['unparsable'][realpath($file) . ':' . $error->getParsedLine()] = $error->getMessage();
                }
            }
            return $found;
        });
    }
}
