<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Check\Legacy\Finding;
use DevMcp\Reader\Source\File;
use DevMcp\Runtime\Native\Core;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line;

/**
 * Pairs the braces and conditions of one file. Where an end is missing, the indentation tells which one.
 *
 * @internal
 */
#[Exclude]
final class Blocks
{
    /** @var list<array{line: int, indent: int, text: string}> */
    private array $open = [];

    /** @var list<array{line: int, indent: int, text: string}> blocks that a brace further left has closed */
    private array $suspects = [];

    /** @var array{line: int, indent: int, isIndented: bool}|null */
    private ?array $condition = null;

    public function __construct(private readonly File $file) {}

    /** @return iterable<Finding> */
    public function take(Line\LineInterface $line, int $number, int $indent, string $text): iterable
    {
        yield from $this->followCondition($line, $number, $indent);
        if ($line instanceof Line\IdentifierBlockOpenLine) {
            $this->open[] = ['line' => $number, 'indent' => $indent, 'text' => $text];
        } elseif ($line instanceof Line\BlockCloseLine) {
            $block = array_pop($this->open);
            if ($block === null) {
                yield Finding::warning('typoscript-brace', $this->file->at($number), 'This } closes nothing.', 'Remove it, or add the { that is missing above.');
            } elseif ($block['indent'] > $indent) {
                $this->suspects[] = $block;
            }
            $this->suspects = $this->open === [] ? [] : $this->suspects;
        } elseif ($line instanceof Line\ConditionLine || $line instanceof Line\ConditionElseLine || $line instanceof Line\ConditionStopLine || $line instanceof Line\ImportLine) {
            yield from $this->end("line $number, where a condition or import ends all blocks");
        }
    }

    /** @return iterable<Finding> */
    public function end(string $where): iterable
    {
        foreach (array_slice([...$this->suspects, ...array_reverse($this->open)], 0, min(1, count($this->open))) as ['line' => $line, 'text' => $text]) {
            $message = sprintf('"%s" is not closed before %s, so statements land in the wrong place.', Core::shorten($text, 100), $where);
            yield Finding::error('typoscript-brace', $this->file->at($line), $message, 'Add the missing }. Conditions and imports cannot stand inside a block.');
        }
        $this->open = $this->suspects = [];
    }

    /** @return iterable<Finding> */
    private function followCondition(Line\LineInterface $line, int $number, int $indent): iterable
    {
        if ($line instanceof Line\ConditionLine || $line instanceof Line\ConditionElseLine || $line instanceof Line\ConditionStopLine) {
            $this->condition = $line instanceof Line\ConditionStopLine ? null : ['line' => $number, 'indent' => $indent, 'isIndented' => false];
        } elseif ($this->condition !== null && $this->open === [] && method_exists($line, 'getIdentifierTokenStream')) {
            if ($indent <= $this->condition['indent'] && $this->condition['isIndented']) {
                yield Finding::warning('typoscript-condition', $this->file->at($this->condition['line']), "This condition still applies at line $number.", 'Add [END] before that line.');
            }
            $this->condition = $indent > $this->condition['indent'] ? ['isIndented' => true] + $this->condition : null;
        }
    }
}
