<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;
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
    /** @var array<string, string>|null by the name of the set */
    private ?array $folders = null;

    /** @var list<InvalidSet> */
    private array $unparsable = [];

    public function __construct(
        private readonly Extensions $extensions,
        private readonly Installation $installation,
        private readonly Memo $memo,
    ) {}

    /** The absolute path, or null for a set that an extension registers from PHP. */
    public function of(string $set): ?string
    {
        $this->load();

        return $this->folders[$set] ?? null;
    }

    /** @return list<InvalidSet> the sets whose config.yaml is no YAML, so that they have no name */
    public function unparsable(): array
    {
        $this->load();

        return $this->unparsable;
    }

    private function load(): void
    {
        if ($this->folders === null) {
            [$this->folders, $this->unparsable] = $this->memo->get([self::class], $this->scan(...));
        }
    }

    /** @return array{array<string, string>, list<InvalidSet>} */
    private function scan(): array
    {
        $folders = [];
        $unparsable = [];
        foreach ($this->extensions->files('Configuration/Sets/*/config.yaml') as $file) {
            try {
                $name = (string) (Yaml::parseFile($file)['name'] ?? '');
                $folders[$name] = dirname((string) realpath($file));
            } catch (ParseException $error) {
                $line = $error->getParsedLine() > 0 ? $error->getParsedLine() : null;
                $reason = $this->installation->project->relative($error->getMessage());
                $unparsable[] = new InvalidSet('', $reason, $this->installation->locate($file, $line));
            }
        }

        return [$folders, $unparsable];
    }
}
