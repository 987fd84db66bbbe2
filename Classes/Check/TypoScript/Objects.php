<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Reader\Registry\Services;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;
use Psr\Container\ContainerInterface;

/**
 * Content objects that render nothing: unknown types, missing types, dead references and unknown data processors.
 *
 * @internal
 */
final readonly class Objects
{
    public function __construct(private Services $services, private ContainerInterface $container) {}

    /** @return iterable<Finding> */
    public function in(Compiled $setup): iterable
    {
        $known = ['objects' => ['PAGE', ...$this->identifiers('frontend.contentobject')], 'processors' => $this->identifiers('data.processor')];

        return $this->below($setup, $setup->root, '', $known);
    }

    /**
     * @param array{objects: list<string>, processors: list<string>} $known
     * @return iterable<Finding>
     */
    private function below(Compiled $setup, Node $parent, string $above, array $known): iterable
    {
        $isList = in_array($parent->value, ['PAGE', 'COA', 'COA_INT'], true);
        $isTyped = $parent->value !== null && in_array($parent->value, $known['objects'], true);
        foreach ($parent->children() as $name => $node) {
            [$path, $value, $at] = [Node::join($above, $name), (string) $node->value, $node->lastWrite()?->at];
            $isObject = ($isList && is_int($name)) || ($isTyped && $name === 'renderObj') || $name === 'cObject' || ($above === 'tt_content' && $name !== 'key');
            if (preg_match('/^<\s*([\w-][\w.\\\\-]*)$/D', $value, $target) === 1 && $setup->root->at($target[1]) === null) {
                yield Finding::error('typoscript-reference', $at, "$target[1] does not exist, so a reference to it renders nothing.", Slips::suggestPath($setup, $target[1]));
            } elseif (($isObject || $above === 'lib') && preg_match($isObject ? '/^[a-zA-Z_]+$/D' : '/^[A-Z_]{3,}$/D', $value) === 1 && !in_array($value, $known['objects'], true)) {
                yield Finding::error('typoscript-object', $at, "There is no content object $value, so $path renders nothing.", Nearest::suggest($value, $known['objects'], 'Types are in upper case.'));
            } elseif ($isList && is_int($name) && $node->value === null && $node->size > 0) {
                yield Finding::warning('typoscript-object', $node->values()->current()->lastWrite()?->at, "$path has properties but no type, so it renders nothing.", "Add a line such as \"$path = TEXT\".");
            } elseif (is_int($name) && str_ends_with($above, '.dataProcessing') && preg_match('/^[\w-]+$/D', $value) === 1 && !in_array($value, $known['processors'], true) && !$this->container->has($value)) {
                yield Finding::error('typoscript-processor', $at, "There is no data processor $value.", Nearest::suggest($value, $known['processors'], 'Name an identifier or a class.'));
            }
            yield from $node->size > 0 ? $this->below($setup, $node, $path, $known) : [];
        }
    }

    /** @return list<string> */
    private function identifiers(string $tag): array
    {
        return array_merge(...array_map(static fn(array $service): array => array_column($service['tags'][$tag], 'identifier'), $this->services->matching(null, $tag)));
    }
}
