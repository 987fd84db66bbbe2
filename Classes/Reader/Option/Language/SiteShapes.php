<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Language;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Reader\Option\Entry\Entry;
use DevMcp\Reader\Option\Option;
use DevMcp\Reader\Option\Shape\Declarations;
use DevMcp\Reader\Option\Shape\Readers;
use DevMcp\Reader\Option\Shape\Shape;
use DevMcp\Reader\Option\Shape\ShapeSource;
use DevMcp\Reader\Option\Shape\Tolerance;

/**
 * What may stand in a site's config.yaml: the fields of the module that edits it, and what core's classes read.
 * TypoScript and templates can read any key of a site or a language, so these positions are open.
 *
 * @internal
 */
final class SiteShapes extends ShapeSource
{
    private ?Shape $top = null;

    public function __construct(
        private readonly Readers $readers,
        private readonly Declarations $declarations,
        private readonly Extensions $extensions,
        private readonly RoutingShapes $routing,
    ) {}

    public function language(): string
    {
        return 'site';
    }

    public function top(): Shape
    {
        $variants = fn(): Shape => $this->listOf('A base variant', 'site_base_variant', ['base', 'condition']);

        return $this->top ??= new Shape(
            'A site',
            $this->readers->under(['configuration'], 'Entity/Site|SiteConfiguration')
                + $this->readers->named('routeEnhancers imports', 'PageRouter|YamlFileLoader')
                + $this->fieldsOf('site'),
            [
                'languages' => fn(): Shape => Shape::each($this->siteLanguage($variants)),
                'baseVariants' => $variants,
                'errorHandling' => fn(): Shape => $this->errorHandlers(),
                'routes' => fn(): Shape => $this->listOf('A static route', 'site_route', ['route', 'type']),
                'routeEnhancers' => fn(): Shape => $this->routing->enhancers(),
                'imports' => fn(): Shape => $this->imports(),
            ],
            ['getConfiguration'],
            Tolerance::Open,
            ['rootPageId'],
        );
    }

    public function imports(): Shape
    {
        $options = $this->readers->named('resource glob', 'YamlFileLoader');

        return Shape::each(new Shape('An import', $options, required: ['resource']));
    }

    /** @param \Closure(): Shape $variants */
    private function siteLanguage(\Closure $variants): Shape
    {
        $options = $this->readers->under(['configuration'], 'Entity/SiteLanguage')
            + $this->fieldsOf('site_language')
            + $this->readers->named('baseVariants', 'Entity/Site');

        return new Shape(
            'A language of a site',
            $options,
            ['baseVariants' => $variants],
            tolerance: Tolerance::Open,
            required: ['languageId', 'locale'],
        );
    }

    private function errorHandlers(): Shape
    {
        $options = $this->readers->under(['configuration'], 'PageErrorHandler/\w+')
            + $this->fieldsOf('site_errorhandling');

        return Shape::each(static function (Entry $handler) use ($options): Shape {
            $needed = match ($handler->valueOf('errorHandler')) {
                'Page' => ['errorContentSource'],
                'Fluid' => ['errorFluidTemplate'],
                'PHP' => ['errorPhpClassFQCN'],
                default => [],
            };
            $required = ['errorCode', 'errorHandler', ...$needed];

            return new Shape('An error handler', $options, tolerance: Tolerance::Open, required: $required);
        });
    }

    /** @param list<string> $required */
    private function listOf(string $position, string $table, array $required): Shape
    {
        $item = new Shape($position, $this->fieldsOf($table), tolerance: Tolerance::Open, required: $required);

        return Shape::each($item);
    }

    /** @return array<string, Option> */
    private function fieldsOf(string $table): array
    {
        $options = [];
        foreach ($this->extensions->files("Configuration/SiteConfiguration/$table.php") as $file) {
            $options += $this->declarations->toOptions($file, $this->declarations->inPhp($file)->allAt('columns', '*'));
        }
        foreach ($this->extensions->files('Configuration/SiteConfiguration/Overrides/*.php') as $file) {
            $written = $this->declarations->inPhp($file, 'SiteConfiguration');
            $options += $this->declarations->toOptions($file, $written->allAt($table, 'columns', '*'));
        }

        return $options;
    }
}
