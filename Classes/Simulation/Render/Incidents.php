<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Answer\Table;
use DevMcp\Bridge\Boot\ErrorHandler;
use DevMcp\Bridge\Boot\GatedLogManager;
use DevMcp\Bridge\Log\Placeholders;
use DevMcp\Context\Fault;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Log\LogManager;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * What goes wrong during a render: exceptions, thrown or swallowed, log entries, PHP's warnings and deprecations.
 *
 * @internal
 */
final class Incidents
{
    /** @var array<int, array{\Throwable, bool}> */
    private array $exceptions = [];

    /** @var array<string, array{level: string, message: string, at: ?string, times: int}> */
    private array $entries = [];

    public function __construct(private readonly TemplateTrace $templates, private readonly Installation $installation) {}

    public function listen(): void
    {
        ini_set('zend.exception_ignore_args', '0');
        $logs = GeneralUtility::makeInstance(LogManager::class);
        assert($logs instanceof GatedLogManager);
        $logs->listener = function (string $level, string $component, string $message, array $data): void {
            if (($data['exception'] ?? null) instanceof \Throwable) {
                $this->note($data['exception'], isSwallowed: true);
            } elseif (!in_array($level, ['debug', 'info'], true)) {
                $this->count($level, Placeholders::fill($message, $data), $component);
            }
        };
        ErrorHandler::$listener = function (int $level, string $message): void {
            $this->count(in_array($level, [E_DEPRECATED, E_USER_DEPRECATED], true) ? 'deprecation' : 'warning', $message, null);
        };
    }

    public function note(\Throwable $error, bool $isSwallowed): void
    {
        $this->exceptions[spl_object_id($error)] = [$error, $isSwallowed];
    }

    /** @return array{exceptions: Table, log: Table} */
    public function report(): array
    {
        ErrorHandler::$listener = null;
        $rows = [];
        foreach ($this->exceptions as [$error, $isSwallowed]) {
            $fault = Fault::of($error);
            $row = [
                'class' => ($error->getPrevious() instanceof \Error ? $error->getPrevious() : $error)::class,
                'message' => Core::shorten(Core::call('mask', $fault->message), 900),
                'at' => $fault->place(),
                'template' => $this->templates->placeOf($error),
                'swallowed' => $isSwallowed ?: null,
            ];
            // Messages often differ only in the uid of the element.
            $rows[preg_replace('/\d+/', '', $row['message']) . "$row[at] $row[template]"] ??= $row;
        }

        return ['exceptions' => Table::of($rows), 'log' => Table::of($this->entries)];
    }

    private function count(string $level, string $message, ?string $component): void
    {
        $this->entries[$message] ??= [
            'level' => $level,
            'message' => Core::shorten(Core::call('mask', $this->installation->project->relative($message)), 400),
            'at' => $this->ownFrame() ?? $component,
            'times' => 0,
        ];
        $this->entries[$message]['times']++;
    }

    private function ownFrame(): ?string
    {
        foreach (debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS, 12) as $frame) {
            if (isset($frame['file'], $frame['line']) && !$this->installation->isThirdParty($frame['file'])) {
                return $this->installation->relative($frame['file']) . ':' . $frame['line'];
            }
        }

        return null;
    }
}
