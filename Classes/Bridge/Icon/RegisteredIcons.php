<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Icon;

use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Imaging\IconProvider\BitmapIconProvider;
use TYPO3\CMS\Core\Imaging\IconProvider\SvgIconProvider;
use TYPO3\CMS\Core\Imaging\IconProvider\SvgSpriteIconProvider;
use TYPO3\CMS\Core\Imaging\IconRegistry;

/**
 * Reads the icon registry, whose own getters answer for a deprecated icon with its replacement.
 *
 * @internal
 */
final class RegisteredIcons
{
    /** What other providers need is not known. */
    private const NEEDED_OPTION = [
        BitmapIconProvider::class => 'source',
        SvgIconProvider::class => 'source',
        SvgSpriteIconProvider::class => 'sprite',
    ];

    /** @var array<string, RegisteredIcon>|null */
    private ?array $all = null;

    /** @param ContainerInterface $container the registry is fetched late, since filling it takes time */
    public function __construct(private readonly ContainerInterface $container) {}

    /** @return array<string, RegisteredIcon> by identifier */
    public function all(): array
    {
        return $this->all ??= $this->read();
    }

    /** Core passes over an entry of an Icons.php that has neither a provider nor a source. */
    public function isPassedOver(string $identifier): bool
    {
        return !isset($this->all()[$identifier]) && isset($this->container->get('icons')[$identifier]);
    }

    /** @return array<string, RegisteredIcon> */
    private function read(): array
    {
        $registry = $this->container->get(IconRegistry::class);
        // This makes it register the icons of core.
        $registry->getAllRegisteredIconIdentifiers();
        $entries = (new \ReflectionProperty(IconRegistry::class, 'icons'))->getValue($registry);
        $deprecations = (new \ReflectionProperty(IconRegistry::class, 'deprecatedIcons'))->getValue($registry);
        $icons = [];
        foreach ($entries as $identifier => $entry) {
            $options = $entry['options'] ?? [];
            $nameInSprite = explode('#', $options['sprite'] ?? '')[1] ?? '';
            $isAlias = $nameInSprite !== (string) $identifier && isset($entries[$nameInSprite]);
            $needed = self::NEEDED_OPTION[$entry['provider']] ?? null;
            $icons[$identifier] = new RegisteredIcon(
                identifier: (string) $identifier,
                source: $options['source'] ?? $options['sprite'] ?? null,
                aliasOf: $isAlias ? $nameInSprite : null,
                isDeprecated: isset($deprecations[$identifier]),
                replacement: $deprecations[$identifier]['replacement'] ?? null,
                missingOption: $needed !== null && empty($options[$needed]) ? $needed : null,
            );
        }

        return $icons;
    }
}
