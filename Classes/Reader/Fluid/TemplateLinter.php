<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Reader\Code\Comments;
use TYPO3\CMS\Fluid\Core\Rendering\RenderingContextFactory;
use TYPO3Fluid\Fluid\Core\Parser\PassthroughSourceException;
use TYPO3Fluid\Fluid\Core\Parser\Patterns;
use TYPO3Fluid\Fluid\Core\Parser\SyntaxTree\NodeInterface;
use TYPO3Fluid\Fluid\Core\Parser\SyntaxTree\TextNode;
use TYPO3Fluid\Fluid\Core\Parser\TemplateParser;
use TYPO3Fluid\Fluid\Core\ViewHelper\AbstractTagBasedViewHelper;

/**
 * Every error in a template, with its line. Fluid's parser stops at the first and counts lines loosely, so after a
 * failure it gets each tag and expression by itself.
 *
 * @internal
 */
final readonly class TemplateLinter
{
    public function __construct(private RenderingContextFactory $contexts) {}

    /** @return list<array{line: ?int, message: string}> */
    public function errors(string $source): array
    {
        // The parser keeps the namespaces that the whole template declares.
        $parser = $this->contexts->create()->getTemplateParser();
        $whole = self::failure($parser, $source);
        if ($whole === null) {
            return [];
        }
        $source = Comments::blank($source, 'html');
        $errors = $open = [];
        $note = static function (int $offset, ?string $message) use (&$errors, $source): void {
            $errors[] = $message === null ? null : ['line' => substr_count($source, "\n", 0, $offset) + 1, 'message' => $message];
        };
        foreach (self::split(Patterns::$SPLIT_PATTERN_TEMPLATE_DYNAMICTAGS, $source) as [$chunk, $offset]) {
            if (preg_match(Patterns::$SCAN_PATTERN_TEMPLATE_VIEWHELPERTAG, $chunk, $tag) === 1) {
                $message = self::failure($parser, (string) preg_replace('#/?>$#', '/>', $chunk));
                $argument = preg_match('/Undeclared arguments[^:]*: ([\w-]+)/', (string) $message, $name) === 1 ? (int) strpos($chunk, "$name[1]=") : 0;
                $note($offset + $argument, $message);
                array_push($open, ...$tag['Selfclosing'] === '' ? [["$tag[NamespaceIdentifier]:$tag[MethodIdentifier]", $offset]] : []);
            } elseif (preg_match(Patterns::$SCAN_PATTERN_TEMPLATE_CLOSINGVIEWHELPERTAG, $chunk, $tag) === 1) {
                $opened = array_keys(array_column($open, 0), "$tag[NamespaceIdentifier]:$tag[MethodIdentifier]", true);
                $note($offset, $opened === [] ? "$chunk closes nothing." : null);
                foreach ($opened === [] ? [] : array_slice(array_splice($open, max($opened)), 1) as [$unclosed, $at]) {
                    $note($at, "<$unclosed> is never closed.");
                }
            } elseif (!str_starts_with($chunk, '<![CDATA[')) {
                foreach (self::split(Patterns::$SPLIT_PATTERN_SHORTHANDSYNTAX, $chunk) as [$expression, $inner]) {
                    $note($offset + $inner, str_starts_with($expression, '{') ? self::failure($parser, $expression) : null);
                }
            }
        }
        foreach ($open as [$unclosed, $at]) {
            $note($at, "<$unclosed> is never closed.");
        }

        return array_values(array_filter($errors)) ?: [['line' => null, 'message' => $whole]];
    }

    /** All that the parser takes for text. Nothing if it fails. */
    public function plainText(string $source): string
    {
        $textOf = static function (NodeInterface $node) use (&$textOf): string {
            return $node instanceof TextNode ? $node->getText() : implode('', array_map($textOf, $node->getChildNodes())) . "\n";
        };
        try {
            return $textOf(@$this->contexts->create()->getTemplateParser()->parse((string) preg_replace('/<!\[CDATA\[.*?]]>/s', '', $source), 'check')->getRootNode());
        } catch (\Throwable) {
            return '';
        }
    }

    /** @return list<string>|null null for a ViewHelper that renders no tag, or has no global namespace */
    public function argumentsOfTagBased(string $prefix, string $name): ?array
    {
        try {
            $viewHelper = @$this->contexts->create()->getViewHelperResolver()->createViewHelperInstance($prefix, $name);
        } catch (\Throwable) {
            return null;
        }

        return $viewHelper instanceof AbstractTagBasedViewHelper ? array_keys(@$viewHelper->prepareArguments()) : null;
    }

    private static function failure(TemplateParser $parser, string $source): ?string
    {
        try {
            @$parser->parse($source, 'check');
        } catch (\Throwable $error) {
            return $error instanceof PassthroughSourceException ? null : (string) preg_replace('/^Fluid parse error in template .*? Error: | \(error code \d+\).*|\b(\w+\\\\)+(?=\w+ViewHelper\b)/s', '', $error->getMessage());
        }

        return null;
    }

    /** @return list<array{string, int}> */
    private static function split(string $pattern, string $text): array
    {
        return preg_split($pattern, $text, flags: PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_NO_EMPTY | PREG_SPLIT_OFFSET_CAPTURE) ?: [];
    }
}
