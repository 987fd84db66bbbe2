<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source\Standalone;

use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use DevMcp\Reader\Source\Parser;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Xml\XmlElement;
use DevMcp\Reader\Xml\XmlWalk;
use DevMcp\Runtime\Failure;

/**
 * Reads XML with libxml, as TYPO3 does. Of a broken file it gives the first error and what libxml can recover.
 *
 * @internal
 */
final class XmlParser implements Parser
{
    public function language(): Language
    {
        return Language::Xml;
    }

    public function kinds(): array
    {
        return [XmlElement::class, Text::class, Comment::class, Unbreakable::class, SyntaxError::class];
    }

    public function parse(Source $source): iterable
    {
        if (!extension_loaded('dom')) {
            throw new Failure('This PHP lacks the XML extensions.');
        }
        if ($source->text() === '') {
            return [new SyntaxError('The file is empty.', null)];
        }
        $document = new \DOMDocument();
        $error = $this->load($document, $source->text());
        $nodes = XmlWalk::nodesOf($document, $source->text());

        return $error === null ? $nodes : [...$nodes, $error];
    }

    private function load(\DOMDocument $document, string $text): ?SyntaxError
    {
        $wasCollecting = libxml_use_internal_errors(true);
        libxml_clear_errors();
        $document->recover = true;
        $document->loadXML($text, LIBXML_NONET | LIBXML_BIGLINES);
        $errors = libxml_get_errors();
        libxml_clear_errors();
        libxml_use_internal_errors($wasCollecting);

        foreach ($errors as $error) {
            if ($error->level === LIBXML_ERR_FATAL) {
                return new SyntaxError(trim($error->message), $error->line);
            }
        }

        return null;
    }
}
