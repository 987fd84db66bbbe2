<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use DevMcp\Context\Blame;
use DevMcp\Context\Location;
use TYPO3Fluid\Fluid\Core\Parser\Exception as ParserException;

/**
 * Why Fluid refuses a template or a call, in its own words.
 *
 * @internal
 */
final readonly class ParseFailure
{
    private const CODE_OF_UNKNOWN_VIEWHELPER = 1407060572;

    /** @param Location|null $inCode where PHP failed, if the fault is that of a ViewHelper's class */
    private function __construct(
        public string $message,
        public ?int $line,
        public bool $isUnknownViewHelper,
        public ?Location $inCode,
    ) {}

    public static function of(\Throwable $error, ?int $line = null): self
    {
        // The parser wraps each of its errors in another of the same code, which adds an inexact place.
        $inner = $error->getPrevious();
        if ($error instanceof ParserException && $inner !== null && $inner->getCode() === $error->getCode()) {
            $error = $inner;
        }
        $withShortClassNames = (string) preg_replace('/\b(\w+\\\\)+(?=\w+ViewHelper\b)/', '', $error->getMessage());
        $isUnknownViewHelper = $error->getCode() === self::CODE_OF_UNKNOWN_VIEWHELPER;
        $inCode = $error instanceof \Error ? Blame::for($error) : null;

        return new self($withShortClassNames, $line, $isUnknownViewHelper, $inCode);
    }
}
