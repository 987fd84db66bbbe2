<?php

declare(strict_types=1);

namespace DevMcp\Tool;

use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Context\Caller;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Context\Refusal;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * The one place that decides which tools a caller gets. What is not known to be harmless is for admins.
 *
 * @internal
 */
#[Exclude]
final class Gate
{
    private const EXCLUDED = 'DEV_MCP_EXCLUDE_TOOLS';

    private static ?self $current = null;

    /** @var array<string, ToolInterface> */
    private array $known = [];

    /** @var array<string, true> the names that the environment variable lists */
    private array $excluded = [];

    /** @var array<string, Requirement> the tools that exist, but not for this caller */
    private array $withheld = [];

    /**
     * @param list<string>|null $scopes null narrows nothing
     */
    private function __construct(public readonly Caller $caller, private readonly ?array $scopes) {}

    /**
     * @param array<string, mixed>|null $user
     * @param list<string>|null $scopes
     */
    public static function open(?array $user, ?array $scopes): self
    {
        self::$current = new self(Caller::begin($user), $scopes);

        return self::$current;
    }

    public static function close(): void
    {
        self::$current = null;
        Caller::end();
    }

    public static function current(): self
    {
        return self::$current ?? throw new \LogicException('No call is running.');
    }

    /**
     * @param array<string, ToolInterface> $tools
     * @return array<string, ToolInterface>
     */
    public function admit(array $tools): array
    {
        $this->known = $tools;
        $listed = Installation::current()->environment[self::EXCLUDED] ?? '';
        foreach (preg_split('/[\s,]+/', $listed, flags: PREG_SPLIT_NO_EMPTY) ?: [] as $name) {
            $this->excluded[$this->spellingOf($name)] = true;
        }
        $offered = array_diff_key($tools, $this->excluded);
        if ($this->caller->user === null && $this->scopes === null) {
            return $offered;
        }
        foreach ($offered as $name => $tool) {
            $requirement = $this->unmetRequirementOf($tool);
            if ($requirement !== null) {
                $this->withheld[$name] = $requirement;
            }
        }

        return array_diff_key($offered, $this->withheld);
    }

    /** Whether the tool exists, be it for this caller or not. */
    public function knows(string $name): bool
    {
        return isset($this->known[$name]);
    }

    /** @return array<string, string> the reason for each tool that the caller does not get */
    public function leftOut(): array
    {
        $reasons = [];
        foreach (array_keys($this->excluded) as $name) {
            $remark = isset($this->known[$name]) ? '' : ' names it, but there is no such tool';
            $reasons[$name] = self::EXCLUDED . $remark;
        }
        foreach ($this->withheld as $name => $requirement) {
            $reasons[$name] = $requirement->describe();
        }

        return $reasons;
    }

    /** @return list<string> the names that are excluded in vain */
    public function unknownExclusions(): array
    {
        return array_map(strval(...), array_keys(array_diff_key($this->excluded, $this->known)));
    }

    /** @throws Refusal if the tool exists, but not for this caller */
    public function refuseIfWithheld(string $name): void
    {
        $requirement = $this->withheld[$name] ?? null;
        if ($requirement !== null) {
            throw new Refusal("$name is refused: it {$requirement->describe()}.", $requirement->scopes);
        }
    }

    /** The name of the tool that is meant, whatever the case of its letters. */
    private function spellingOf(string $name): string
    {
        foreach (array_keys($this->known) as $known) {
            if (strcasecmp((string) $known, $name) === 0) {
                return (string) $known;
            }
        }

        return $name;
    }

    private function unmetRequirementOf(ToolInterface $tool): ?Requirement
    {
        // By class, not by name: a project's tool may take any name.
        $scope = $tool instanceof BuiltInTool ? $tool::declared()->scope : Permit::System;
        $needed = [$scope];
        if ($scope === Permit::System && !$tool->isReadOnly()) {
            $needed[] = Permit::Write;
        }
        if ($scope === Permit::System && $this->caller->isEditor()) {
            return Requirement::admin();
        }
        $lacking = array_values(array_filter($needed, $this->lacks(...)));

        return $lacking === [] ? null : Requirement::scopes($lacking);
    }

    private function lacks(Permit $scope): bool
    {
        return $this->scopes !== null && !in_array($scope->value, $this->scopes, true);
    }
}
