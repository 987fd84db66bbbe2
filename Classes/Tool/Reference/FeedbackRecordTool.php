<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Source;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use DevMcp\Runtime\Package;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class FeedbackRecordTool extends BuiltInTool implements WorksWithoutTypo3
{
    private const MOST_BYTES = 20_000;

    public function __construct(private Installation $installation) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self($installation);
    }

    public static function isOffered(Installation $installation): bool
    {
        return ($installation->environment['DEV_MCP_FEEDBACK_DIR'] ?? '') !== '';
    }

    public static function definition(): Definition
    {
        return new Definition(
            'feedback_record',
            "Records where these tools fell short, in a new file for the project's people.",
            [
                'observation' => Argument::longText(self::MOST_BYTES)->required(),
                'tool' => Argument::text(),
                'suggestion' => Argument::longText(self::MOST_BYTES),
            ],
            [
                'file' => Field::text(
                    'The new JSON file in `DEV_MCP_FEEDBACK_DIR`. The tool exists only when that is set.',
                ),
            ],
            Source::Files,
            readOnly: false,
            scope: Permit::Reference,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $feedback = Lean::of([
            'observation' => $arguments->text('observation'),
            'tool' => $arguments->text('tool'),
            'suggestion' => $arguments->text('suggestion'),
        ]);
        if (!isset($feedback['observation']) || Paging::size($feedback) > self::MOST_BYTES) {
            throw new Failure('Give an observation, and ' . self::MOST_BYTES . ' bytes at most in all.');
        }
        $file = $this->save(['time' => gmdate('c'), 'server' => Package::VERSION] + Core::call('mask', $feedback));

        return ['file' => $this->installation->relative($file)];
    }

    /**
     * @param array<string, string> $record
     * @return string the new file
     */
    private function save(array $record): string
    {
        $folder = $this->installation->absolute($this->installation->environment['DEV_MCP_FEEDBACK_DIR']);
        $file = "$folder/" . gmdate('Ymd-His-') . bin2hex(random_bytes(12)) . '.json';
        $json = json_encode($record, JSON_PRETTY_PRINT | JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE);
        @mkdir($folder, 0777, true);
        if (@file_put_contents($file, "$json\n") === false) {
            throw new Failure("Cannot write to $folder. Correct DEV_MCP_FEEDBACK_DIR.");
        }

        return $file;
    }
}
