<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Boot;

use Psr\Log\LoggerInterface;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Log\LogManager;

/**
 * Hands out loggers that reach the site's writers only while the gate is open.
 *
 * @internal
 */
#[Exclude]
final class GatedLogManager extends LogManager
{
    public bool $isOpen = false;

    /**
     * Gets the level, component, message and data of each entry, in place of any writer.
     *
     * @var (\Closure(string, string, string, array<mixed>): void)|null
     */
    public ?\Closure $listener = null;

    private ?LogManager $real = null;

    public function getLogger(string $name = ''): LoggerInterface
    {
        return new GatedLogger(strtr($name, '_\\', '..'), $this);
    }

    public function beginRequest(string $requestId): void
    {
        $this->requestId = $requestId;
        $this->real = null;
    }

    public function realLogger(string $name): ?LoggerInterface
    {
        if (!$this->isOpen) {
            return null;
        }
        $this->real ??= new LogManager($this->requestId);

        return $this->real->getLogger($name);
    }
}
