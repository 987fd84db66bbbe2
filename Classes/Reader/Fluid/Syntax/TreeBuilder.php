<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Syntax;

use DevMcp\Bridge\Fluid\ViewHelpers;
use DevMcp\Reader\Fluid\Node\Argument;
use DevMcp\Reader\Fluid\Node\ArrayLiteral;
use DevMcp\Reader\Fluid\Node\Expression;
use DevMcp\Reader\Fluid\Node\Literal;
use DevMcp\Reader\Fluid\Node\Part;
use DevMcp\Reader\Fluid\Node\Setting;
use DevMcp\Reader\Fluid\Node\Variable;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Node\Unbreakable;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3Fluid\Fluid\Core\Parser\Patterns;

/**
 * Builds the tree of one template. Fluid's grammar is its patterns, so these decide what is a tag, a call or an array.
 * Unlike Fluid's parser it keeps exact lines, makes no ViewHelper, and goes on after an error.
 *
 * @internal
 */
#[Exclude]
final class TreeBuilder
{
    /** @var list<SyntaxError> */
    public array $errors = [];

    /** @var list<Unbreakable> */
    public array $unbreakables = [];

    /** @param list<string> $expressionPatterns */
    public function __construct(
        private readonly ViewHelpers $viewHelpers,
        private readonly array $expressionPatterns,
        private readonly ?string $expressionsInCdata,
    ) {}

    /** @return list<Part> */
    public function build(Snippet $code, Nesting $into): array
    {
        $chunks = $code->split(Patterns::$SPLIT_PATTERN_TEMPLATE_DYNAMICTAGS);
        if ($chunks === null) {
            $this->errors[] = new SyntaxError('A tag is too long for Fluid to read, or its quote is not closed.', null);

            return [];
        }
        foreach ($chunks as $chunk) {
            $isMarkup = str_starts_with($chunk->text, '<') && $this->readMarkup($chunk, $into);
            if ($isMarkup) {
                $this->markUnbreakable($chunk, $into);
            } else {
                $this->readText($chunk, $into);
            }
        }
        $parts = $into->finish();
        array_push($this->errors, ...$into->errors);

        return $parts;
    }

    private function readMarkup(Snippet $chunk, Nesting $into): bool
    {
        return $this->readOpeningTag($chunk, $into)
            || $this->readClosingTag($chunk, $into)
            || $this->readCdata($chunk, $into);
    }

    private function readOpeningTag(Snippet $chunk, Nesting $into): bool
    {
        $match = $chunk->match(Patterns::$SCAN_PATTERN_TEMPLATE_VIEWHELPERTAG);
        if ($match === null || $this->isIgnored($match)) {
            return false;
        }
        $arguments = [];
        foreach ($match['Attributes']->matchAll(Patterns::$SPLIT_PATTERN_TAGARGUMENTS) as $attribute) {
            $name = $attribute['Argument'];
            $arguments[$name->text] = new Argument($name->text, $name->line, $this->string($attribute['ValueQuoted']));
        }
        $tag = new OpenTag(self::nameOf($match), $chunk->line, $arguments);
        if ($match['Selfclosing']->text === '') {
            $into->open($tag);
        } else {
            $into->add($tag->close());
        }

        return true;
    }

    private function readClosingTag(Snippet $chunk, Nesting $into): bool
    {
        $match = $chunk->match(Patterns::$SCAN_PATTERN_TEMPLATE_CLOSINGVIEWHELPERTAG);
        if ($match === null || $this->isIgnored($match)) {
            return false;
        }
        $into->close(self::nameOf($match), $chunk);

        return true;
    }

    private function readCdata(Snippet $chunk, Nesting $into): bool
    {
        $match = $chunk->match(Patterns::$SCAN_PATTERN_CDATA);
        if ($match === null || $this->expressionsInCdata === null) {
            return false;
        }
        $section = new Nesting(Setting::Cdata);
        $this->readText($match['CDataContent'], $section);
        foreach ($section->finish() as $part) {
            $into->add($part);
        }

        return true;
    }

    private function readText(Snippet $text, Nesting $into): void
    {
        $isCdata = $into->setting === Setting::Cdata;
        $pattern = $isCdata ? $this->expressionsInCdata : Patterns::$SPLIT_PATTERN_SHORTHANDSYNTAX;
        $sections = $text->split((string) $pattern);
        if ($sections === null) {
            // Fluid, too, prints the text that its pattern gives up on.
            $into->addText($text);

            return;
        }
        foreach ($sections as $section) {
            // In CDATA an expression has two more braces on each side.
            $code = $isCdata ? $section->match('/^{{(?<code>.*)}}$/')['code'] ?? null : $section;
            if ($code !== null && str_contains($code->text, '{') && $this->readInline($code, $into)) {
                $this->markUnbreakable($section, $into);
            } else {
                $into->addText($section);
            }
        }
    }

    private function readInline(Snippet $code, Nesting $into): bool
    {
        $accessor = $code->match(Patterns::$SCAN_PATTERN_SHORTHANDSYNTAX_OBJECTACCESSORS);
        if ($accessor !== null) {
            return $this->readChain($accessor, $into);
        }
        $mayBeArray = $into->setting === Setting::Argument;
        $array = $mayBeArray ? $code->match(Patterns::$SCAN_PATTERN_SHORTHANDSYNTAX_ARRAYS) : null;
        if ($array !== null) {
            $into->add(new ArrayLiteral($this->entries($array['Array']), $code->line));

            return true;
        }
        $isExpression = false;
        foreach ($this->expressionPatterns as $pattern) {
            $isExpression = $this->readExpression($code, $pattern, $into) || $isExpression;
        }

        return $isExpression;
    }

    /**
     * A variable, calls, or both, as in `{title -> f:format.case() -> f:format.raw()}`.
     *
     * @param array<Snippet> $accessor
     */
    private function readChain(array $accessor, Nesting $into): bool
    {
        $path = $accessor['Object']->text;
        $calls = ($accessor['ViewHelper']->text ?? '') . $accessor['AdditionalViewHelpers']->text;
        if ($calls !== '' && $accessor['Delimiter']->text === '') {
            // The pattern has taken the beginning of the first prefix for a variable.
            $calls = $path . $calls;
            $path = '';
        }
        $chain = new Snippet($calls, ($accessor['ViewHelper'] ?? $accessor['AdditionalViewHelpers'])->line);
        $links = $chain->matchAll(Patterns::$SPLIT_PATTERN_SHORTHANDSYNTAX_VIEWHELPER);
        if (array_filter($links, $this->isIgnored(...)) !== []) {
            return false;
        }
        $piped = $path === '' ? [] : [new Variable($path, $accessor['Object']->line)];
        foreach ($links as $link) {
            $arguments = $this->entries($link['ViewHelperArguments']);
            $piped = [new ViewHelperCall(self::nameOf($link), $link[0]->line, $arguments, $piped, isInline: true)];
        }
        foreach ($piped as $part) {
            $into->add($part);
        }

        return true;
    }

    private function readExpression(Snippet $code, string $pattern, Nesting $into): bool
    {
        $expression = $code->match($pattern)[0] ?? null;
        if ($expression === null) {
            return false;
        }
        $start = $expression->offset - $code->offset;
        $rest = $code->slice($start + strlen($expression->text));
        if ($start > 0) {
            $into->addText($code->slice(0, $start));
        }
        $into->add(new Expression($expression->text, $expression->line));
        if ($rest->text !== '') {
            $this->readText($rest, $into);
        }

        return true;
    }

    /** @return array<Argument> the arguments of an inline call, or the entries of an array */
    private function entries(Snippet $list): array
    {
        $entries = [];
        foreach ($list->matchAll(Patterns::$SPLIT_PATTERN_SHORTHANDSYNTAX_ARRAY_PARTS) as $entry) {
            $key = $entry['Key']->unquoted();
            $value = $this->valueOf($entry);
            if ($value !== null) {
                $entries[$key->text] = new Argument($key->text, $key->line, $value);
            }
        }

        return $entries;
    }

    /**
     * @param array<Snippet> $entry
     * @return list<Part>|null
     */
    private function valueOf(array $entry): ?array
    {
        if (isset($entry['Subarray'])) {
            return [new ArrayLiteral($this->entries($entry['Subarray']), $entry['Key']->line)];
        }
        if (isset($entry['QuotedString'])) {
            return $this->string($entry['QuotedString']);
        }
        if (isset($entry['Number'])) {
            return [new Literal($entry['Number']->text, $entry['Number']->line, Setting::Argument)];
        }
        $variable = $entry['VariableIdentifier'];

        return $variable->text === '' ? null : [new Variable($variable->text, $variable->line)];
    }

    /** @return list<Part> A quoted string is a template of its own. */
    private function string(Snippet $quoted): array
    {
        $value = $quoted->unquoted();
        if (strpbrk($value->text, '{<') === false) {
            return [new Literal($value->text, $value->line, Setting::Argument)];
        }

        return $this->build($value, new Nesting(Setting::Argument));
    }

    private function markUnbreakable(Snippet $code, Nesting $into): void
    {
        if ($into->setting === Setting::Content && str_contains($code->text, "\n")) {
            $this->unbreakables[] = new Unbreakable($code->line, $code->lastLine());
        }
    }

    /** @param array<Snippet> $call */
    private function isIgnored(array $call): bool
    {
        return $this->viewHelpers->ignores($call['NamespaceIdentifier']->text);
    }

    /** @param array<Snippet> $call */
    private static function nameOf(array $call): string
    {
        return "{$call['NamespaceIdentifier']->text}:{$call['MethodIdentifier']->text}";
    }
}
