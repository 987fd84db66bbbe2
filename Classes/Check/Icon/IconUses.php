<?php

declare(strict_types=1);

namespace DevMcp\Check\Icon;

use DevMcp\Check\Scope;
use DevMcp\Check\Tca\Forms;
use DevMcp\Check\Tca\TouchedTca;
use DevMcp\Context\Location;
use DevMcp\Context\Memo;
use DevMcp\Reader\Backend\Icons;
use DevMcp\Reader\Code\Parser\Literal;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Source;
use PhpParser\Node\Arg;
use PhpParser\Node\Expr\MethodCall;
use PhpParser\Node\Identifier;

/**
 * Finds the places that name an icon which is missing or deprecated.
 *
 * @internal
 */
final class IconUses
{
    public const LANGUAGES = [Language::Php, Language::Fluid, Language::TypoScript, Language::Yaml];

    /** @var \WeakMap<Scope, list<IconUse>> */
    private \WeakMap $inTca;

    public function __construct(
        private readonly Icons $icons,
        private readonly TouchedTca $tca,
        private readonly Memo $memo,
    ) {
        $this->inTca = new \WeakMap();
    }

    /** @return iterable<IconUse> */
    public function inSource(Source $source): iterable
    {
        $texts = $source->language === Language::Fluid ? self::inTemplate($source) : self::inCode($source);
        foreach ($texts as $text) {
            if (!$this->isSound($text->value)) {
                yield new IconUse($text->value, $source->at($text->line), $source->isGuardedAt($text->line));
            }
        }
    }

    /** @return list<IconUse> */
    public function inTca(Scope $scope): array
    {
        return $this->inTca[$scope] ??= iterator_to_array($this->findInTca($scope), false);
    }

    private function isSound(string $identifier): bool
    {
        return $this->icons->has($identifier) && !$this->icons->isDeprecated($identifier);
    }

    /** @return iterable<IconUse> */
    private function findInTca(Scope $scope): iterable
    {
        foreach ($this->tca->texts($scope) as $text) {
            // The option also takes the path of a file.
            $isIdentifier = $text->key === 'icon' && preg_match('/^[\w-]+$/D', $text->value) === 1;
            $at = $isIdentifier && !$this->isSound($text->value) ? $text->locate() : null;
            if ($at !== null && Forms::canBeOpened($text->table)) {
                yield new IconUse($text->value, $at, $this->isGuarded($at, $scope));
            }
        }
    }

    /** The answer can be kept, since the edit of a TCA file boots TYPO3 anew. */
    private function isGuarded(Location $at, Scope $scope): bool
    {
        return $this->memo->get(
            [self::class, (string) $at],
            static fn(): bool => $scope->file($at->name)->isGuardedAt($at->line ?? 0),
        );
    }

    /** @return iterable<Text> */
    private static function inTemplate(Source $source): iterable
    {
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            if ($call->name !== 'core:icon') {
                continue;
            }
            foreach (array_filter([$call->literal('identifier'), $call->literal('overlay')]) as $identifier) {
                yield new Text($identifier, $call->line);
            }
        }
    }

    /** @return iterable<Text> */
    private static function inCode(Source $source): iterable
    {
        foreach ($source->nodes(Text::class) as $text) {
            $isIconOption = !$text->isKey && str_ends_with(".$text->key", '.iconIdentifier');
            if ($isIconOption && !$text->isContinued && self::looksLikeIdentifier($text->value)) {
                yield $text;
            } elseif ($source->language === Language::Php) {
                yield from self::inEmbeddedTsConfig($text);
            }
        }
        foreach ($source->nodes(MethodCall::class) as $call) {
            $isGetIcon = $call->name instanceof Identifier && $call->name->name === 'getIcon';
            $argument = $call->args[0] ?? null;
            if (!$isGetIcon || !$argument instanceof Arg) {
                continue;
            }
            $identifier = (string) Literal::textOf($argument->value);
            if (self::looksLikeIdentifier($identifier)) {
                yield new Text($identifier, $argument->getStartLine());
            }
        }
    }

    /** @return iterable<Text> */
    private static function inEmbeddedTsConfig(Text $text): iterable
    {
        $assignment = '/^\h*(?:[\w.-]+\.)?iconIdentifier\h*=\h*([a-z][\w.-]*\w)\h*\R/m';
        preg_match_all($assignment, $text->value, $matches, PREG_OFFSET_CAPTURE);
        foreach ($matches[1] as [$identifier, $offset]) {
            yield new Text($identifier, $text->lineAt($offset));
        }
    }

    private static function looksLikeIdentifier(string $value): bool
    {
        return preg_match('/^[a-z](?:\w+|[\w.]*-[\w.-]+)$/D', $value) === 1;
    }
}
