<?php

declare(strict_types=1);

namespace DevMcp\Tests\Fluid;

use DevMcp\Bridge\Fluid\FluidEngine;
use DevMcp\Bridge\Major\FluidDialect;
use DevMcp\Bridge\Major\Major;
use DevMcp\Context\Location;
use DevMcp\Reader\Fluid\FluidParser;
use DevMcp\Reader\Fluid\Node;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Source;
use Symfony\Component\DependencyInjection\Container;
use TYPO3\CMS\Core\Cache\CacheManager;
use TYPO3\CMS\Fluid\Core\Cache\FluidTemplateCache;
use TYPO3\CMS\Fluid\Core\Rendering\RenderingContextFactory;
use TYPO3\CMS\Fluid\Core\ViewHelper\ViewHelperResolver;
use TYPO3\CMS\Fluid\Core\ViewHelper\ViewHelperResolverFactoryInterface;
use TYPO3Fluid\Fluid\Core\Parser\Exception;
use TYPO3Fluid\Fluid\Core\Parser\SyntaxTree;
use TYPO3Fluid\Fluid\Core\ViewHelper\AbstractViewHelper;
use TYPO3Fluid\Fluid\Core\ViewHelper\StrictArgumentProcessor;
use TYPO3Fluid\Fluid\Core\ViewHelper\ViewHelperInterface;

/**
 * Our parser and Fluid's own, side by side and without a boot. Each tree is written out in one notation. To Fluid
 * every name is a ViewHelper that takes any argument, so that only the syntax decides.
 */
final class Reference
{
    public const REFUSED = 'refused';

    private RenderingContextFactory $contexts;
    private FluidParser $parser;

    public function __construct()
    {
        $core = dirname((new \ReflectionClass(CacheManager::class))->getFileName(), 3);
        $settings = (require "$core/Configuration/DefaultConfiguration.php")['SYS']['fluid'];
        $GLOBALS['TYPO3_CONF_VARS']['SYS']['fluid'] = $settings;
        $container = new Container();
        foreach ($settings['preProcessors'] as $class) {
            $container->set($class, new $class());
        }
        $this->contexts = new RenderingContextFactory($container, self::caches(), self::resolvers(), new StrictArgumentProcessor());
        $this->parser = new FluidParser(new FluidEngine($this->contexts), new (Major::implementationOf(FluidDialect::class))());
    }

    public function source(string $template): Source
    {
        return new Source('', Location::inFile('Test.html'), Language::Fluid, [$this->parser], $template);
    }

    public function ours(string $template): string
    {
        $source = $this->source($template);

        return $source->nodes(SyntaxError::class) === [] ? self::tidy(self::write(Node\Template::of($source)->children)) : self::REFUSED;
    }

    public function fluids(string $template): string
    {
        try {
            return self::tidy(self::write(@$this->contexts->create()->getTemplateParser()->parse($template, 'test')->getRootNode()));
        } catch (Exception) {
            return self::REFUSED;
        }
    }

    private static function write(mixed $node): string
    {
        return match (true) {
            is_array($node) => implode('', array_map(self::write(...), $node)),
            $node instanceof Node\ViewHelperCall => self::call($node->name, $node->arguments, $node->children),
            $node instanceof SyntaxTree\ViewHelperNode => self::call("{$node->getNamespace()}:{$node->getName()}", $node->getArguments(), $node->getChildNodes()),
            $node instanceof Node\ArrayLiteral => self::call('array', $node->entries, []),
            $node instanceof SyntaxTree\ArrayNode => self::call('array', (fn() => $this->internalArray)->call($node), []),
            $node instanceof Node\Variable => "«variable {$node->path}»",
            $node instanceof SyntaxTree\ObjectAccessorNode => "«variable {$node->getObjectPath()}»",
            $node instanceof Node\Expression => "«expression {$node->code}»",
            $node instanceof SyntaxTree\Expression\AbstractExpressionNode => "«expression {$node->getExpression()}»",
            $node instanceof Node\Argument, $node instanceof Node\Literal => self::write($node->value),
            $node instanceof SyntaxTree\TextNode => $node->getText(),
            $node instanceof SyntaxTree\NumericNode => (string) $node->getValue(),
            $node instanceof SyntaxTree\EscapingNode => self::write($node->getNode()),
            $node instanceof SyntaxTree\RootNode => self::write($node->getChildNodes()),
            default => (string) $node,
        };
    }

    private static function call(string $name, array $arguments, array $children): string
    {
        $written = '';
        foreach ($arguments as $key => $value) {
            $value = self::write($value);
            $written .= " $key=‹" . (is_numeric($value) ? $value + 0 : $value) . '›';
        }

        return "«$name$written|" . self::write($children) . '»';
    }

    /** We keep line breaks that Fluid drops, and Fluid makes several empty comments of one. */
    private static function tidy(string $tree): string
    {
        return str_replace(["\n", "\r", '«f:comment|»'], '', $tree);
    }

    private static function caches(): CacheManager
    {
        return new class extends CacheManager {
            public function getCache($identifier): FluidTemplateCache
            {
                return (new \ReflectionClass(FluidTemplateCache::class))->newInstanceWithoutConstructor();
            }
        };
    }

    private static function resolvers(): ViewHelperResolverFactoryInterface
    {
        return new class implements ViewHelperResolverFactoryInterface {
            public function create(): ViewHelperResolver
            {
                return new class (new Container(), ['f' => ['Any'], 'ignored' => null]) extends ViewHelperResolver {
                    public function isNamespaceValid(string $namespaceIdentifier): bool
                    {
                        return true;
                    }

                    public function resolveViewHelperClassName(string $namespaceIdentifier, string $methodIdentifier): string
                    {
                        return $namespaceIdentifier . ':' . implode('.', array_map(ucfirst(...), explode('.', $methodIdentifier)));
                    }

                    public function createViewHelperInstanceFromClassName($viewHelperClassName): ViewHelperInterface
                    {
                        return new class extends AbstractViewHelper {
                            public function validateAdditionalArguments(array $arguments): void {}

                            public function render(): string
                            {
                                return '';
                            }
                        };
                    }
                };
            }
        };
    }
}
