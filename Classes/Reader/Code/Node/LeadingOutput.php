<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Node;

/**
 * What stands before the first `<?php` of a file. PHP sends it to the browser.
 *
 * @internal
 */
final readonly class LeadingOutput
{
    public function __construct(public string $text) {}

    /** Whether an editor shows nothing of it, so that it cannot be meant. */
    public function isInvisible(): bool
    {
        return trim($this->text, "\u{FEFF} \t\r\n") === '';
    }
}
