<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
use DevMcp\Answer\Tree;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\DocComment;
use DevMcp\Reader\Code\Places;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Fluid\Core\ViewHelper\ViewHelperResolverFactoryInterface;
use TYPO3Fluid\Fluid\Core\ViewHelper\AbstractViewHelper;
use TYPO3Fluid\Fluid\Core\ViewHelper\ArgumentDefinition;

/**
 * Asks a ViewHelper for its arguments, as the parser does.
 *
 * @phpstan-import-type Entry from ViewHelperIndex
 *
 * @internal
 */
final readonly class ViewHelperReader
{
    public function __construct(private ViewHelperResolverFactoryInterface $resolvers, private Places $places, private Memo $memo) {}

    /**
     * @param Entry $entry
     * @return array<string, mixed>
     */
    public function describe(array $entry): array
    {
        return $this->memo->get([self::class, $entry['name'], $entry['xmlns']], function () use ($entry): array {
            $comment = DocComment::ofClassIn($entry['file']);
            $answer = ['name' => $entry['name'], 'class' => $entry['class'], 'extension' => $this->places->ownerOf($entry['file']), 'xmlns' => $entry['xmlns']]
                + ['summary' => $comment->summary(600), 'deprecated' => $comment->deprecation(), 'overrides' => $entry['overrides']];
            try {
                $viewHelper = @$this->resolvers->create()->createViewHelperInstanceFromClassName($entry['class']);
                $arguments = @$viewHelper->prepareArguments();
            } catch (\Throwable $error) {
                return Lean::of($answer + ['note' => 'A template that uses it fails: ' . Core::shorten($error->getMessage(), 600)]);
            }
            $takesOthers = (new \ReflectionMethod($viewHelper, 'validateAdditionalArguments'))->class !== AbstractViewHelper::class;
            return Lean::of($answer + ['at' => $this->places->ofClass($entry['class']), 'takesOtherArguments' => $takesOthers ?: null])
                + ['arguments' => Table::of(array_map(self::argument(...), array_values($arguments)))];
        });
    }

    /**
     * @return array<string, mixed>
     */
    private static function argument(ArgumentDefinition $argument): array
    {
        $default = $argument->getDefaultValue();
        return [
            'name' => $argument->getName(),
            'type' => $argument->getType(),
            'required' => $argument->isRequired() ?: null,
            'default' => $default === null ? null : Core::shorten(Core::encode(Tree::plain($default)), 300),
            'description' => Core::shorten(trim((string) preg_replace('/\s+/', ' ', $argument->getDescription())), 600),
        ];
    }
}
