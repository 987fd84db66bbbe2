<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Bridge\Icon\RegisteredIcon;
use DevMcp\Bridge\Icon\RegisteredIcons;
use DevMcp\Context\Location;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;

/**
 * The registered icons, and where they are declared. Whether one exists is answered without filling the registry.
 *
 * @internal
 */
final class Icons
{
    public const FILE = 'Configuration/Icons.php';

    /** @var array<string, bool>|null for each identifier, whether it is deprecated */
    private ?array $deprecations = null;

    /** @var array<string, list<Location>>|null */
    private ?array $declarations = null;

    public function __construct(
        private readonly RegisteredIcons $registry,
        private readonly Places $places,
        private readonly Memo $memo,
    ) {}

    /** @return array<string, RegisteredIcon> by identifier */
    public function all(): array
    {
        return $this->registry->all();
    }

    /** @return list<int|string> */
    public function identifiers(): array
    {
        return array_keys($this->deprecations());
    }

    public function has(string $identifier): bool
    {
        return isset($this->deprecations()[$identifier]);
    }

    public function isDeprecated(string $identifier): bool
    {
        return $this->deprecations()[$identifier] ?? false;
    }

    /** Whether an Icons.php declares it, but so that it is not registered. */
    public function isPassedOver(string $identifier): bool
    {
        return $this->registry->isPassedOver($identifier);
    }

    /** Of several extensions that declare it, the last one counts. */
    public function declarationOf(string $identifier): ?Location
    {
        $this->declarations ??= $this->places->locateKeys(self::FILE);
        $locations = $this->declarations[$identifier] ?? [];

        return array_pop($locations);
    }

    /** @return array<string, bool> */
    private function deprecations(): array
    {
        return $this->deprecations ??= $this->memo->get(
            [self::class],
            fn(): array => array_column($this->all(), 'isDeprecated', 'identifier'),
        );
    }
}
