<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use TYPO3\CMS\Fluid\Core\Rendering\RenderingContextFactory;
use TYPO3Fluid\Fluid\Core\Parser\PassthroughSourceException;

/**
 * Fluid, as this installation has configured it.
 *
 * @internal
 */
final class FluidEngine
{
    /** @var array<string, ViewHelpers> by the namespaces that a template declares */
    private array $viewHelpers = [];

    /** @var list<string>|null */
    private ?array $expressionPatterns = null;

    public function __construct(private readonly RenderingContextFactory $contexts) {}

    /**
     * The ViewHelpers that a template can use: the global ones, and those of the namespaces that it declares.
     *
     * @param list<NamespaceImport> $imports
     */
    public function viewHelpers(array $imports = []): ViewHelpers
    {
        return $this->viewHelpers[serialize($imports)] ??= new ViewHelpers($this->contexts->create(), $imports);
    }

    /** @return list<string> the patterns of casts, arithmetic, ternaries and whatever an extension has added */
    public function expressionPatterns(): array
    {
        return $this->expressionPatterns ??= array_map(
            static fn(string $type): string => $type::$detectionExpression,
            array_values($this->contexts->create()->getExpressionNodeTypes()),
        );
    }

    /** What Fluid's own parser stops at. Null if it accepts the template. */
    public function firstFailure(string $template): ?ParseFailure
    {
        $parser = $this->contexts->create()->getTemplateParser();
        try {
            @$parser->parse($template, 'check');
        } catch (\Throwable $error) {
            if ($error instanceof PassthroughSourceException) {
                return null;
            }
            [$lineReached, , $chunk] = $parser->getCurrentParsingPointers();

            return ParseFailure::of($error, self::lineOf((string) $chunk, $template, $lineReached));
        }

        return null;
    }

    /** Fluid counts some lines twice, so its count says only how far down the chunk can stand. */
    private static function lineOf(string $chunk, string $template, int $lineReached): ?int
    {
        $linesRead = array_slice(explode("\n", $template), 0, $lineReached);
        $offset = $chunk === '' ? false : strrpos(implode("\n", $linesRead), $chunk);

        return $offset === false ? null : substr_count($template, "\n", 0, $offset) + 1;
    }
}
