<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use TYPO3Fluid\Fluid\Core\Component\ComponentAdapter;
use TYPO3Fluid\Fluid\Core\ViewHelper\AbstractTagBasedViewHelper;
use TYPO3Fluid\Fluid\Core\ViewHelper\AbstractViewHelper;
use TYPO3Fluid\Fluid\Core\ViewHelper\ArgumentDefinition;
use TYPO3Fluid\Fluid\Core\ViewHelper\ViewHelperInterface;
use TYPO3Fluid\Fluid\Core\ViewHelper\ViewHelperNodeInitializedEventInterface;
use TYPO3Fluid\Fluid\ViewHelpers\LayoutViewHelper;
use TYPO3Fluid\Fluid\ViewHelpers\SectionViewHelper;

/**
 * How a ViewHelper or a component may be called.
 *
 * @internal
 */
final readonly class Signature
{
    /**
     * @param array<string, Parameter> $parameters by name
     * @param bool $rendersTag such a ViewHelper prints each argument that it does not declare as an attribute
     * @param bool $judgesOtherArguments whether it decides for itself about undeclared arguments. Most refuse them all.
     * @param bool $joinsInParsing whether it may refuse a template for reasons that only Fluid's parser can ask it for
     */
    private function __construct(
        public string $class,
        public array $parameters,
        public bool $rendersTag,
        public bool $isComponent,
        public bool $judgesOtherArguments,
        public bool $joinsInParsing,
    ) {}

    /** @param array<string, ArgumentDefinition> $definitions */
    public static function of(ViewHelperInterface $viewHelper, array $definitions): self
    {
        $judge = new \ReflectionMethod($viewHelper, 'validateAdditionalArguments');
        $onlyNotesItsName = $viewHelper instanceof SectionViewHelper || $viewHelper instanceof LayoutViewHelper;

        return new self(
            $viewHelper::class,
            array_map(Parameter::of(...), $definitions),
            rendersTag: $viewHelper instanceof AbstractTagBasedViewHelper,
            isComponent: $viewHelper instanceof ComponentAdapter,
            judgesOtherArguments: $judge->class !== AbstractViewHelper::class,
            joinsInParsing: $viewHelper instanceof ViewHelperNodeInitializedEventInterface && !$onlyNotesItsName,
        );
    }
}
