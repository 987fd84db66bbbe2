<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Boot;

use Psr\Container\ContainerInterface;
use Symfony\Component\DependencyInjection\Container;
use TYPO3\CMS\Core\Clock\RequestClock;
use TYPO3\CMS\Core\Context\Context;
use TYPO3\CMS\Core\Context\DateTimeAspect;
use TYPO3\CMS\Core\Core\RequestId;

/**
 * What TYPO3 fixes at the start of a request, and a child would otherwise inherit from the template.
 *
 * @internal
 */
final readonly class RequestState
{
    public function __construct(private ContainerInterface $container, private GatedLogManager $logs) {}

    public function renew(): void
    {
        mt_srand();
        clearstatcache();
        $_SERVER['REQUEST_TIME_FLOAT'] = microtime(true);
        $now = $_SERVER['REQUEST_TIME'] = $GLOBALS['EXEC_TIME'] = $GLOBALS['SIM_EXEC_TIME'] = time();
        $GLOBALS['ACCESS_TIME'] = $GLOBALS['SIM_ACCESS_TIME'] = $now - $now % 60;
        $this->container->get(Context::class)->setAspect('date', new DateTimeAspect((new \DateTimeImmutable())->setTimestamp($now)));

        $requestId = new RequestId();
        $this->replace(RequestId::class, $requestId);
        $this->logs->beginRequest((string) $requestId);
        // Only TYPO3 14 has it.
        if ($this->container->has(RequestClock::class)) {
            $this->replace(RequestClock::class, RequestClock::create());
        }
    }

    /**
     * Replaces one of the services that Bootstrap puts into the container.
     */
    public function replace(string $id, object $service): void
    {
        assert($this->container instanceof Container);
        $this->container->set('_early.' . $id, $service);
    }
}
