<?php

declare(strict_types=1);

namespace DevMcp\Check\Legacy;

use DevMcp\Check as Engine;
use DevMcp\Context\Location;
use Symfony\Component\DependencyInjection\Attribute\AutowireIterator;

/**
 * Runs the checks that are not yet rules.
 *
 * @internal
 */
final readonly class LegacyChecks
{
    /** @param iterable<\DevMcp\Check\Legacy\Check> $checks */
    public function __construct(#[AutowireIterator('devmcp.check')] private iterable $checks) {}

    public static function withoutTypo3(): self
    {
        $standalone = array_filter(['DevMcp\Check\Syntax\PhpSyntax', 'DevMcp\Check\Syntax\XmlSyntax'], static fn(string $class): bool => is_subclass_of($class, \DevMcp\Check\Legacy\Check::class));

        return new self(array_map(static fn(string $class): object => new $class(), $standalone));
    }

    public function run(Engine\Scope $covered, Engine\Selection $selection, Engine\Report $report): void
    {
        $scope = new Scope($covered->installation, $covered->paths);
        foreach ($this->checks as $check) {
            try {
                foreach (in_array($check->name(), $selection->names, true) ? $check->run($scope) : [] as $each) {
                    if ($scope->covers($each->file)) {
                        $at = $each->file === null ? null : Location::inFile($each->file, $each->line);
                        $report->add(new Engine\Finding(Engine\Level::from($each->level), $each->code, $at, $each->message, $each->fix));
                    }
                }
            } catch (\Throwable $error) {
                $report->leaveOut([$check->name()], Engine\Report::reasonFor($error));
            }
        }
    }
}
