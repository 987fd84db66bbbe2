<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Boot;

use DevMcp\Bridge\Log\Placeholders;
use DevMcp\Context\Server;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Log\Logger;
use TYPO3\CMS\Core\Log\LogLevel;

/**
 * While the gate is closed, it writes warnings and worse to stderr and drops the rest.
 *
 * @internal
 */
#[Exclude]
final class GatedLogger extends Logger
{
    public function __construct(string $name, private readonly GatedLogManager $manager)
    {
        parent::__construct($name);
    }

    /**
     * @param array<mixed> $data
     */
    public function log($level, string|\Stringable $message, array $data = []): void
    {
        if ($this->manager->listener !== null) {
            $levelName = strtolower(LogLevel::getName(LogLevel::normalizeLevel($level)));
            ($this->manager->listener)($levelName, $this->getName(), (string) $message, $data);

            return;
        }
        $real = $this->manager->realLogger($this->getName());
        if ($real !== null) {
            $real->log($level, $message, $data);
        } elseif (LogLevel::normalizeLevel($level) <= LogLevel::normalizeLevel('warning')) {
            Server::warn("[$level] {$this->getName()}: " . Placeholders::fill((string) $message, $data));
        }
    }
}
