<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\Trace;

use DevMcp\Context\Installation;
use DevMcp\Reader\TypoScript\Source\Sources;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeConditionInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineInterface;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Walks an include tree in core's order, and knows in which file and under which conditions each statement stands.
 *
 * @internal
 * @phpstan-type Branch array{expression: string, isElse: bool, at: string, paths: array<string, bool>}
 */
final class Tracer
{
    /** @var list<Branch> */
    public array $branches = [];

    /**
     * @param \Closure(string): bool $holds the verdict on an expression as it is written
     */
    public function __construct(private readonly Sources $sources, private readonly TracingAstBuilder $builder, private readonly \Closure $holds) {}

    /**
     * @return list<string> every condition as it is written, those inside other conditions too
     */
    public static function expressionsIn(IncludeInterface $include): array
    {
        $expressions = $include instanceof IncludeConditionInterface ? [$include->getConditionToken()->getValue()] : [];
        foreach ($include->getNextChild() as $child) {
            array_push($expressions, ...self::expressionsIn($child));
        }
        return array_values(array_unique($expressions));
    }

    /**
     * @param array{string, bool} $file the enclosing file or record, and whether its lines can be counted
     * @param bool $collect true where the paths are wanted: joining them takes long
     * @return array<string, bool> the paths that this include names, complete only with $collect
     */
    public function walk(IncludeInterface $include, array $file = ['', false], bool $apply = true, bool $collect = false): array
    {
        $file = $include instanceof IncludeNode\SegmentInclude || $include instanceof IncludeConditionInterface ? $file : $this->fileOf($include);
        $placeOf = fn(LineInterface $line, string $path): string => ($include instanceof IncludeNode\SiteInclude ? ($this->sources->settingPlace)($path) : null)
            ?? $file[0] . ($file[1] ? rtrim(':' . $this->sources->tokenizer->numberOf($line), ':') : '');
        if ($apply && $include instanceof IncludeNode\SysTemplateInclude && $include->isClear()) {
            $this->builder->clear($file[0]);
        }
        if ($include instanceof IncludeConditionInterface) {
            $apply = $apply && ($this->holds)($include->getConditionToken()->getValue()) !== $include->isConditionNegated();
            $collect = true;
        }
        $paths = [];
        foreach ($include->getNextChild() as $child) {
            $named = $this->walk($child, $file, $apply, $collect);
            $paths = $collect ? self::union($paths, $named) : [];
        }
        $lines = $include->getLineStream();
        if ($lines !== null && $include instanceof IncludeConditionInterface) {
            $at = $placeOf([...$lines->getNextLine()][0], '');
            $this->branches[] = ['expression' => $include->getConditionToken()->getValue(), 'isElse' => $include->isConditionNegated(), 'at' => $at, 'paths' => $paths];
        } elseif ($lines !== null && !$include->isSplit()) {
            $paths = self::union($paths, $this->builder->build($lines, $placeOf, $apply));
        }
        return $paths;
    }

    /**
     * @return array{string, bool}
     */
    private function fileOf(IncludeInterface $include): array
    {
        $path = $include->getPath();
        $place = $path === '' ? ($this->sources->place)($include) : $path;
        if ($place === null) {
            return ['PHP: ' . $include->getName(), false];
        }
        $file = preg_match('/^[a-z_]+:/', $place) === 1 || str_starts_with($place, '/') ? $place : GeneralUtility::getFileAbsFileName($place);
        return [str_starts_with($file, '/') ? Installation::current()->relative($file) : $place, true];
    }

    /**
     * @param array<string, bool> $paths
     * @param array<string, bool> $more
     * @return array<string, bool>
     */
    private static function union(array $paths, array $more): array
    {
        return $paths === [] ? $more : array_filter($more) + $paths + $more;
    }
}
