<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Major\LabelSystem;
use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Code\Node\ArrayKey;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Reference\Prose;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Source;
use PhpParser\Node\Expr\MethodCall;
use PhpParser\Node\Expr\StaticCall;
use PhpParser\Node\Identifier;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Finds the labels that a source of any language asks for. Code with a fallback can do without.
 *
 * @internal
 */
final readonly class LabelUses
{
    /** It must not go on with a placeholder. */
    private const WRITTEN_OUT = '~LLL:[\w:/.-]+:[\w.-]*\w(?![\w.{$%:-])~';

    public function __construct(
        private LabelResources $resources,
        private LabelSystem $system,
        private Extensions $extensions,
    ) {}

    /** @return iterable<LabelUse> */
    public function in(Source $source): iterable
    {
        if (Xliff::isFile($source->path)) {
            return;
        }
        $keysWithFallback = Fallbacks::inPhp($source);
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            if ($call->name !== 'f:translate') {
                continue;
            }
            $key = Fallbacks::keyOf($call);
            if (Fallbacks::coverCall($call)) {
                $keysWithFallback[$key->line ?? 0][] = $key?->literal();
            } else {
                yield from $this->inCall($call, $key?->literal(), $source);
            }
        }
        foreach ($source->nodes(Text::class) as $text) {
            $hasFallback = in_array($text->value, $keysWithFallback[$text->line] ?? [], true);
            if (!$hasFallback && str_contains($text->value, 'LLL:')) {
                yield from $this->inText($text, $source);
            }
        }
    }

    /** @return iterable<LabelUse> */
    private function inText(Text $text, Source $source): iterable
    {
        preg_match_all(self::WRITTEN_OUT, $text->value, $matches, PREG_OFFSET_CAPTURE);
        foreach ($matches[0] as [$written, $offset]) {
            $isComputed = $text->isContinued && $offset + strlen($written) === strlen($text->value);
            $reference = $this->resources->parse($written);
            if ($reference === null || $isComputed || Prose::surrounds($text, $offset, strlen($written))) {
                continue;
            }
            if (Fallbacks::followInGetText($text, $offset, $offset + strlen($written))) {
                continue;
            }
            $line = $text->lineAt($offset);

            $isShown = self::isShown($source, $line);
            yield new LabelUse($reference, $source->at($line), $source->isGuardedAt($line), isShown: $isShown);
        }
    }

    /** @return iterable<LabelUse> */
    private function inCall(ViewHelperCall $call, ?string $key, Source $source): iterable
    {
        // A reference with LLL: is found as a text.
        if ($key === null || $key === '' || str_starts_with($key, 'LLL:')) {
            return;
        }
        $at = $source->at($call->line);
        $reference = $this->resources->parse($key);
        if ($reference !== null) {
            yield new LabelUse($reference, $at, readsTypoScript: true);

            return;
        }
        if (!$call->has('domain') && !$call->has('extensionName')) {
            $file = $this->system->defaultFileOf((string) $this->extensions->ownerOf($source->path));

            yield new LabelUse(new LabelReference($file, $key), $at, readsTypoScript: true, namesItsResource: false);

            return;
        }
        $resource = $this->resourceNamed((string) $call->literal($call->has('domain') ? 'domain' : 'extensionName'));
        if ($resource !== null) {
            yield new LabelUse(new LabelReference($resource, $key), $at, readsTypoScript: true);
        }
    }

    /** @param string $name a domain, a file or the name of an extension; empty if it is computed */
    private function resourceNamed(string $name): ?string
    {
        if ($this->system->isDomain($name) || str_starts_with($name, 'EXT:')) {
            return $name;
        }
        if ($name === '' || str_contains($name, '.')) {
            return null;
        }

        return $this->system->defaultFileOf(GeneralUtility::camelCaseToLowerCaseUnderscored($name));
    }

    /** A class that does not translate the reference itself only hands it on, and may do so in vain. */
    private static function isShown(Source $source, int $line): bool
    {
        if ($source->language !== Language::Php || !ClassLocator::isInClassesFolder($source)) {
            return true;
        }
        // A data attribute is for a script, which often has a text of its own.
        foreach ($source->nodes(ArrayKey::class) as $key) {
            if ($key->line === $line && str_starts_with($key->name, 'data-')) {
                return false;
            }
        }
        foreach ([...$source->nodes(MethodCall::class), ...$source->nodes(StaticCall::class)] as $call) {
            $translates = $call->name instanceof Identifier && in_array($call->name->name, ['sL', 'translate'], true);
            if ($translates && $call->getStartLine() <= $line && $line <= $call->getEndLine()) {
                return true;
            }
        }

        return false;
    }
}
