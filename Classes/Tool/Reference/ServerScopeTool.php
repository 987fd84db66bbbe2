<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Runtime\Native\Core;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\Gate;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class ServerScopeTool extends BuiltInTool implements WorksWithoutTypo3
{
    private const COVERS = 'TYPO3 13.4 and 14: configuration, TCA, TypoScript, sites, pages, rendering, database, '
        . 'logs, DI, PHP API, icons, labels, backend markup, changelog.';
    private const DECLINES = 'Running PHP or shell commands, editing files, fetching URLs, other TYPO3 versions, '
        . 'production use.';

    /** The tools that are not always offered, each with the reason. */
    private const OPTIONAL_TOOLS = [
        'content_blocks' => 'content-blocks is not installed',
        'records_write' => 'needs DEV_MCP_ALLOW_WRITE=1',
        'feedback_record' => 'needs DEV_MCP_FEEDBACK_DIR',
    ];

    public function __construct(private Installation $installation) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self($installation);
    }

    public static function definition(): Definition
    {
        return new Definition(
            'server_scope',
            'What this server covers and declines, tools left out and why, and whether TYPO3 boots.',
            [],
            [
                'covers' => Field::text('The subjects.'),
                'declines' => Field::text('What no tool does.'),
                'boot' => Field::text('"ok", or the error.'),
                'user' => Field::text('The backend user that calls act as.'),
                'leftOut' => Field::table('Tools by reason.', ['tools', 'reason']),
            ],
            scope: Permit::Reference,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $gate = Gate::current();

        return [
            'covers' => self::COVERS,
            'declines' => self::DECLINES,
            'boot' => Core::shorten($this->installation->bootError() ?? 'ok', 300),
            'user' => $gate->caller->user['username'] ?? null,
            'leftOut' => self::leftOut($gate),
        ];
    }

    private static function leftOut(Gate $gate): Table
    {
        $reasons = $gate->leftOut();
        foreach (self::OPTIONAL_TOOLS as $tool => $reason) {
            if (!$gate->knows($tool)) {
                $reasons[$tool] ??= $reason;
            }
        }
        $rows = [];
        foreach (array_unique($reasons) as $reason) {
            $tools = array_keys($reasons, $reason, true);
            $rows[] = ['tools' => Core::shorten(implode(', ', $tools), 420), 'reason' => $reason];
        }

        return Table::of($rows);
    }
}
