<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

use DevMcp\Bridge\Database\Dialect;
use DevMcp\Runtime\Native\Core;

/**
 * What the SQL parser of the Rust core says of a query.
 *
 * @internal
 */
final readonly class Inspection
{
    /**
     * @param string|null $refusal why it may not run in read-only mode
     * @param bool $isQuery whether it is one SELECT or the like
     * @param bool $isBatch whether it holds several statements
     * @param list<string> $tables those that it names
     * @param list<string> $secretAliases the aliases, in lower case, of columns that are masked by their name
     */
    private function __construct(
        public ?string $refusal,
        public bool $isQuery,
        public bool $isBatch,
        public array $tables,
        public array $secretAliases,
    ) {}

    public static function of(string $query, Dialect $dialect): self
    {
        $found = Core::call('sql.inspect', [$query, $dialect]);

        return new self(
            $found['refusal'],
            $found['isQuery'],
            $found['isBatch'],
            $found['tables'],
            $found['secretAliases'],
        );
    }

    public function onlyReads(): bool
    {
        return $this->refusal === null;
    }
}
