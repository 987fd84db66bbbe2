<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Syntax;

use DevMcp\Bridge\Fluid\NamespaceImport;
use DevMcp\Bridge\Major\FluidDialect;
use DevMcp\Reader\Fluid\Node\NamespaceDeclaration;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\SyntaxError;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3Fluid\Fluid\Core\Parser\Patterns;
use TYPO3Fluid\Fluid\Core\Parser\TemplateProcessor\EscapingModifierTemplateProcessor;
use TYPO3Fluid\Fluid\Core\Parser\TemplateProcessor\NamespaceDetectionTemplateProcessor;

/**
 * Takes out of a template what Fluid takes out before it parses, in the same order. Every line keeps its number.
 *
 * @internal
 */
#[Exclude]
final class Preprocessor
{
    private const XMLNS = 'xmlns:(?<prefix>[a-zA-Z0-9.]+)=(?<address>"[^"]+"|\'[^\']+\')+';
    private const TAG_WITH_XMLNS = '/<(?<tag>[a-z0-9]+)[^>]*?\s+' . self::XMLNS . '[^>]*>/';

    /** Whether the template says `{parsing off}`, so that all of it is text. */
    public readonly bool $isVerbatim;

    /** @var list<NamespaceDeclaration> */
    public array $declarations = [];

    /** @var list<Comment> */
    public array $comments = [];

    /** @var list<SyntaxError> */
    public array $errors = [];

    public function __construct(public string $text, private readonly FluidDialect $dialect)
    {
        $this->takeEscapingModifier();
        $this->isVerbatim = str_contains($this->text, '{parsing off}');
        if ($this->isVerbatim) {
            return;
        }
        $this->text = $dialect->withoutDroppedCdata(str_replace('{parsing on}', '', $this->text));
        $this->takeXmlNamespaces();
        $this->takeInlineNamespaces();
        $this->takeComments();
    }

    private function takeEscapingModifier(): void
    {
        if (!str_contains($this->text, '{escaping')) {
            return;
        }
        $pattern = EscapingModifierTemplateProcessor::SCAN_PATTERN_ESCAPINGMODIFIER;
        foreach ((new Snippet($this->text))->matchAll($pattern) as $number => [$modifier]) {
            if ($number > 0) {
                $this->errors[] = new SyntaxError('There is more than one escaping modifier defined.', $modifier->line);
            }
            $this->remove($modifier->text);
        }
    }

    /** Fluid reads only the first tag that has such attributes. */
    private function takeXmlNamespaces(): void
    {
        $tag = str_contains($this->text, 'xmlns:') ? (new Snippet($this->text))->match(self::TAG_WITH_XMLNS) : null;
        if ($tag === null) {
            return;
        }
        foreach ($tag[0]->matchAll('/' . self::XMLNS . '/') as $attribute) {
            $line = $attribute[0]->line;
            $phpNamespace = $this->phpNamespaceOf(trim($attribute['address']->text, '"\''), $line);
            $this->declare($attribute['prefix']->text, $phpNamespace, $line);
        }
        if (!str_contains($tag[0]->text, 'data-namespace-typo3-fluid="true"')) {
            return;
        }
        $this->remove($tag[0]->text);
        $closingTag = "</{$tag['tag']->text}>";
        $offset = strrpos($this->text, $closingTag);
        if ($offset !== false) {
            $this->text = substr_replace($this->text, '', $offset, strlen($closingTag));
        }
    }

    private function phpNamespaceOf(string $address, int $line): ?string
    {
        $takesPhpNamespace = $this->dialect->takesPhpNamespaceInXmlns();
        $hasWrongBackslash = !$takesPhpNamespace && str_contains($address, '\\');
        if ($hasWrongBackslash || str_starts_with($address, Patterns::NAMESPACEPREFIX_INVALID)) {
            $advice = 'Namespaces must always start with ' . Patterns::NAMESPACEPREFIX . ', and hold no backslash.';
            $this->errors[] = new SyntaxError("Invalid Fluid namespace definition detected: $address. $advice", $line);

            return null;
        }
        if (str_starts_with($address, Patterns::NAMESPACEPREFIX)) {
            return strtr(substr($address, strlen(Patterns::NAMESPACEPREFIX)), '/', '\\');
        }
        if ($takesPhpNamespace && preg_match('/^[\w\\\\]+$/D', $address) === 1) {
            return preg_replace('/\\\\+/', '\\', $address);
        }

        return null;
    }

    private function takeInlineNamespaces(): void
    {
        $pattern = NamespaceDetectionTemplateProcessor::NAMESPACE_DECLARATION;
        foreach ((new Snippet($this->text))->matchAll($pattern) as $match) {
            $phpNamespace = $match['phpNamespace'] ?? null;
            $this->declare($match['identifier']->text, $phpNamespace?->text, $match[0]->line);
            $this->remove($match[0]->text);
        }
    }

    /** Comments nest, and one that is never closed reaches to the end. Their tags stay, as they do in Fluid. */
    private function takeComments(): void
    {
        $source = new Snippet($this->text);
        $this->text = '';
        $depth = 0;
        $comment = '';
        foreach ($source->split('#(</?f:comment>)#') ?? [$source] as $piece) {
            if ($piece->text === '<f:comment>') {
                $depth++;
            }
            if ($depth > 0) {
                $comment .= $piece->text;
            } else {
                $this->text .= $piece->text;
            }
            if ($piece->text === '</f:comment>') {
                $depth--;
            }
            $isLast = $piece->offset + strlen($piece->text) === strlen($source->text);
            if ($comment !== '' && ($depth === 0 || $isLast)) {
                $this->appendComment($comment, $piece->lastLine());
                $comment = '';
            }
        }
    }

    private function appendComment(string $comment, int $lastLine): void
    {
        $breaks = substr_count($comment, "\n");
        $followsCode = HtmlComments::followsCode($this->text, strlen($this->text));
        $this->comments[] = new Comment($comment, $lastLine - $breaks, $followsCode);
        $this->text .= '<f:comment>' . str_repeat("\n", $breaks) . '</f:comment>';
    }

    private function declare(string $prefix, ?string $phpNamespace, int $line): void
    {
        $this->declarations[] = new NamespaceDeclaration(new NamespaceImport($prefix, $phpNamespace), $line);
    }

    private function remove(string $code): void
    {
        $this->text = str_replace($code, str_repeat("\n", substr_count($code, "\n")), $this->text);
    }
}
