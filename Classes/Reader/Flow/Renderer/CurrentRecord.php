<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Renderer;

use DevMcp\Reader\Flow\Shape\Record;
use DevMcp\Reader\Flow\Shape\Row;
use DevMcp\Reader\Flow\Shape\Shape;
use DevMcp\Reader\Flow\Shape\Unknown;
use DevMcp\Reader\TypoScript\Compiled;

/**
 * The record that a content object or a data processor works on.
 *
 * @internal
 */
final readonly class CurrentRecord
{
    public function __construct(public ?string $table = null, public ?string $type = null) {}

    /** It is known for an object that lies directly in a content element or in a PAGE. */
    public static function at(string $path, Compiled $setup): self
    {
        $parts = '(?:\.\d+|\.variables\.\w+)';
        if (preg_match("/^tt_content\\.([\\w-]+)$parts*$/D", $path, $match) === 1) {
            return new self('tt_content', isset($GLOBALS['TCA']['tt_content']['types'][$match[1]]) ? $match[1] : null);
        }
        $top = preg_match("/^(\\w+)$parts+$/D", $path, $match) === 1 ? $setup->root->at($match[1]) : null;

        return new self($top !== null && $setup->typeOf($top) === 'PAGE' ? 'pages' : null);
    }

    public function row(): Shape
    {
        return $this->table === null ? new Unknown() : new Row($this->table);
    }

    public function record(bool $isOfBlock = false): Shape
    {
        return $this->table === null ? new Unknown() : new Record($this->table, $this->type, $isOfBlock);
    }
}
