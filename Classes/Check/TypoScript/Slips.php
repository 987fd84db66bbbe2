<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Context\Packed;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;
use TYPO3\CMS\Core\EventDispatcher\ListenerProvider;
use TYPO3\CMS\Core\TypoScript\AST\Event\EvaluateModifierFunctionEvent;

/**
 * The statements that the compiler has passed over.
 *
 * @internal
 */
final readonly class Slips
{
    private const MODIFIERS = ['prependString', 'appendString', 'removeString', 'replaceString', 'addToList', 'removeFromList', 'uniqueList', 'reverseList', 'sortList', 'getEnv'];

    public function __construct(private ListenerProvider $listeners) {}

    /** @return iterable<Finding> */
    public function in(Compiled $compiled): iterable
    {
        $constants = $compiled->constants?->flat() ?? [];
        // A constant that only some pages get may be used under the same condition.
        $conditional = array_merge(...array_column($compiled->constants->branches ?? [], 'paths'));
        $hasOwnModifiers = isset($this->listeners->getAllListenerDefinitions()[EvaluateModifierFunctionEvent::class]);
        foreach ($compiled->slips instanceof Packed ? $compiled->slips->unpack() : $compiled->slips as [$kind, $at, $name]) {
            yield from match (true) {
                $kind === 'constant' && !isset($conditional[$name]) => [Finding::error(
                    'typoscript-constant',
                    $at,
                    "No constant or setting $name is defined, so {\$$name} stays as it is.",
                    Nearest::suggest($name, array_keys($constants), 'Define it, or add the set that does to the dependencies.'),
                )],
                $kind === 'copy' => [Finding::error(
                    'typoscript-copy',
                    $at,
                    "$name does not exist at this point, so nothing is copied.",
                    $compiled->root->at($name) === null ? self::suggestPath($compiled, $name) : 'It is defined later. Copy after that, or refer to it with =<.',
                )->asWarningIf(str_starts_with($name, 'config.'))],
                $kind === 'ignored' => [Finding::warning('typoscript-override', $at, "This line is to override $name, but that is a reference, which = does not replace.", "Write \"$name >\" before it, or remove it.")],
                $kind === 'modifier' && !in_array($name, self::MODIFIERS, true) && !$hasOwnModifiers
                    => [Finding::error('typoscript-modifier', $at, "There is no modifier $name(), so the value stays.", Nearest::suggest($name, self::MODIFIERS, 'Mind the letter case.'))],
                default => [],
            };
        }
    }

    public static function suggestPath(Compiled $compiled, string $path): string
    {
        $parent = (string) preg_replace('/\.?[^.]*$/', '', $path);
        $siblings = array_map(static fn(int|string $name): string => Node::join($parent, $name), array_keys($compiled->root->at($parent)?->children() ?? []));

        return Nearest::suggest($path, $siblings, 'Define it, or add the set that does to the dependencies.');
    }
}
