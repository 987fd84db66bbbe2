<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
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
#[Exclude]
final readonly class Signature
{
    /** @var array<string, Parameter> by name */
    public array $parameters;

    /** @param array<string, ArgumentDefinition> $definitions */
    public function __construct(private ViewHelperInterface $viewHelper, array $definitions)
    {
        $this->parameters = array_map(Parameter::of(...), $definitions);
    }

    /** Such a ViewHelper prints each argument that it does not declare as an attribute. */
    public function rendersTag(): bool
    {
        return $this->viewHelper instanceof AbstractTagBasedViewHelper;
    }

    /** Whether it decides for itself about arguments that it does not declare. Most ViewHelpers refuse them all. */
    public function judgesOtherArguments(): bool
    {
        $judge = new \ReflectionMethod($this->viewHelper, 'validateAdditionalArguments');

        return $judge->class !== AbstractViewHelper::class;
    }

    /** Whether it may refuse a template for reasons of its own, which only Fluid's parser can ask it for. */
    public function joinsInParsing(): bool
    {
        // These two only note their name.
        if ($this->viewHelper instanceof SectionViewHelper || $this->viewHelper instanceof LayoutViewHelper) {
            return false;
        }

        return $this->viewHelper instanceof ViewHelperNodeInitializedEventInterface;
    }
}
