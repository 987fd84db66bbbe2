<?php

declare(strict_types=1);

namespace DevMcp\Check\Legacy;

use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * @internal
 */
#[Exclude]
final readonly class Finding
{
    public ?string $file;
    public ?int $line;

    /** @param string|null $at a file or a record such as pages:3:TSconfig, with its line after a colon */
    private function __construct(public string $level, public string $code, ?string $at, public string $message, public string $fix)
    {
        $hasLine = preg_match('/^(.+):(\d+)$/Ds', (string) $at, $parts) === 1 && preg_match('/^\w+$/D', $parts[1]) !== 1;
        [$this->file, $this->line] = $hasLine ? [$parts[1], (int) $parts[2]] : [$at, null];
    }

    /** Something fails or is lost. */
    public static function error(string $code, ?string $at, string $message, string $fix): self
    {
        return new self('error', $code, $at, $message, $fix);
    }

    /** It may be meant, or do no harm yet. */
    public static function warning(string $code, ?string $at, string $message, string $fix): self
    {
        return new self('warning', $code, $at, $message, $fix);
    }

    public function asWarningIf(bool $isInDoubt): self
    {
        return $isInDoubt ? self::warning($this->code, $this->line === null ? $this->file : "$this->file:$this->line", $this->message, $this->fix) : $this;
    }
}
