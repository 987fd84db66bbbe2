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

    /** @var array<string, string> the reason for each tool that the caller does not get */
    public array $leftOut = [];

    /** @var array<string, ToolInterface> */
    public array $known = [];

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
        return self::$current = new self(Caller::begin($user), $scopes);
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
        foreach (preg_split('/[\s,]+/', Installation::current()->environment[self::EXCLUDED] ?? '', flags: PREG_SPLIT_NO_EMPTY) ?: [] as $name) {
            $name = array_values(preg_grep('/^' . preg_quote($name, '/') . '$/iD', array_map(strval(...), array_keys($tools))) ?: [$name])[0];
            $this->leftOut[$name] = self::EXCLUDED . (isset($tools[$name]) ? '' : ' names it, but there is no such tool');
        }
        if ($this->caller->user !== null || $this->scopes !== null) {
            $this->leftOut += array_filter(array_map($this->whyNot(...), $tools));
        }

        return array_diff_key($tools, $this->leftOut);
    }

    /** @return list<string> the names that are excluded in vain */
    public function unknownExclusions(): array
    {
        return array_map(strval(...), array_keys(array_diff_key($this->leftOut, $this->known)));
    }

    /** @throws Refusal if the tool exists, but not for this caller */
    public function refuseIfWithheld(string $name): void
    {
        if (isset($this->leftOut[$name]) && !str_starts_with($this->leftOut[$name], self::EXCLUDED)) {
            throw new Refusal("$name is refused: it {$this->leftOut[$name]}.");
        }
    }

    private function whyNot(ToolInterface $tool): ?string
    {
        // By class, not by name: a project's tool may take any name.
        $scope = $tool instanceof BuiltInTool ? $tool::declared()->scope : Permit::System;
        $needed = $scope === Permit::System && !$tool->isReadOnly() ? [$scope->value, Permit::Write->value] : [$scope->value];
        $lacking = array_diff($needed, $this->scopes ?? $needed);

        return match (true) {
            $scope === Permit::System && $this->caller->isEditor() => 'needs an admin',
            $lacking !== [] => 'needs the scope ' . implode(' and ', $lacking),
            default => null,
        };
    }
}
