<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;
use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Imaging\IconRegistry;

/**
 * The icon registry.
 *
 * @phpstan-type Icon array{source: ?string, aliasOf: ?string, deprecated: ?string, at: ?string}
 *
 * @internal
 */
final class Icons
{
    /** @var array<string, Icon>|null */
    private ?array $all = null;

    public function __construct(private readonly ContainerInterface $container, private readonly Places $places, private readonly Memo $memo) {}

    /** @return array<string, Icon> */
    public function all(): array
    {
        return $this->all ??= $this->memo->get([self::class], function (): array {
            $registry = $this->container->get(IconRegistry::class);
            $registry->getAllRegisteredIconIdentifiers();
            $read = static fn(string $property): array => (new \ReflectionProperty(IconRegistry::class, $property))->getValue($registry);
            [$deprecated, $places, $icons] = [$read('deprecatedIcons'), $this->places->ofKeys('Configuration/Icons.php'), []];
            foreach ($read('icons') as $identifier => $icon) {
                $original = explode('#', $icon['options']['sprite'] ?? '')[1] ?? '';
                $replacement = $deprecated[$identifier]['replacement'] ?? null;
                $icons[$identifier] = [
                    'source' => $icon['options']['source'] ?? $icon['options']['sprite'] ?? null,
                    'aliasOf' => $original === (string) $identifier || !$registry->isRegistered($original) ? null : $original,
                    'deprecated' => isset($deprecated[$identifier]) ? ($replacement === null ? 'yes' : "use $replacement") : null,
                    'at' => array_slice($places[$identifier] ?? [], -1)[0] ?? null,
                ];
            }

            return $icons;
        });
    }

    public function isSource(string $path): bool
    {
        return in_array($path, array_column($this->all(), 'source'), true);
    }
}
