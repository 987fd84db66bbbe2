<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use Symfony\Component\DependencyInjection\Attribute\Autoconfigure;
use TYPO3Fluid\Fluid\Core\Parser\TemplateProcessorInterface;
use TYPO3Fluid\Fluid\Core\Rendering\RenderingContextInterface;
use TYPO3Fluid\Fluid\View\TemplatePaths;

/**
 * A Fluid preprocessor that changes nothing. It is there to be shown every rendering context.
 *
 * @internal
 */
#[Autoconfigure(public: true)]
final class TemplateWatch implements TemplateProcessorInterface
{
    /** @var list<RenderingContextInterface> */
    private array $contexts = [];

    public function install(): void
    {
        $GLOBALS['TYPO3_CONF_VARS']['SYS']['fluid']['preProcessors'][] = self::class;
    }

    public function setRenderingContext(RenderingContextInterface $renderingContext): void
    {
        $this->contexts[] = $renderingContext;
    }

    public function preProcessSource(string $templateSource): string
    {
        return $templateSource;
    }

    /** @return list<string> */
    public function files(): array
    {
        $files = [];
        foreach ($this->contexts as $context) {
            array_push($files, ...array_values(array_merge(...array_values(self::resolved($context->getTemplatePaths())))));
        }

        return array_values(array_unique($files));
    }

    /** @return array<string, array<string, string>> the templates, layouts and partials, each by name */
    public static function resolved(TemplatePaths $paths): array
    {
        $read = static fn(string $property): mixed => (new \ReflectionProperty(TemplatePaths::class, $property))->getValue($paths);
        $files = $read('resolvedFiles');
        $files['templates'][''] = $read('templatePathAndFilename');

        return array_map(static fn(array $ofKind): array => array_filter($ofKind, static fn(?string $file): bool => is_file((string) $file)), $files);
    }
}
