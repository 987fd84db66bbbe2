<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Check\Tca\TcaPlaces;
use DevMcp\Reader\Fluid\Call;
use DevMcp\Reader\Label\LabelResources;
use DevMcp\Reader\Source\File;
use DevMcp\Reader\Tca\RecordTypes;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * @internal
 */
final readonly class LabelReferences implements Check
{
    private const WRITTEN_OUT = '/LLL:[\w:\/.-]+:[\w.-]*[\w](?![\w.{$%:-]|[\'"]\s*\.)/';

    public function __construct(private LabelResources $resources, private TcaPlaces $tca, private Extensions $extensions) {}

    public function name(): string
    {
        return 'labels';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($scope->files() as $file) {
            foreach (str_ends_with($file->path, '.xlf') ? [] : $file->matches(self::WRITTEN_OUT) as $at => [$reference]) {
                yield from $this->check($reference, static fn(): string => $at, $file->isGuarded(...));
            }
            foreach ($file->kind === 'html' ? Call::allIn($file->code()) : [] as $call) {
                yield from $call->name === 'f:translate' && !$call->has('default') ? $this->checkCall($file, $call, $scope) : [];
            }
        }
        // TCA files often put their references together.
        foreach ($this->tca->texts($scope) as [$key, $text, $place]) {
            $references = $key === 'showitem' ? array_filter(array_column(RecordTypes::split($text), 1)) : (in_array($key, ['label', 'title', 'description', 'placeholder'], true) ? [$text] : []);
            foreach ($references as $reference) {
                $at = static fn(): ?string => $place(LabelResources::split($reference)[1] ?? '');
                yield from $this->check($reference, $at, static fn(): bool => false);
            }
        }
    }

    /**
     * @param \Closure(): ?string $place
     * @param \Closure(): bool $isInDoubt
     * @return iterable<Finding>
     */
    private function check(string $reference, \Closure $place, \Closure $isInDoubt): iterable
    {
        [$resource, $key] = LabelResources::split($reference) ?? [null, ''];
        $package = $this->extensions->active()[preg_replace('#^EXT:|[./].*#', '', (string) $resource)] ?? null;
        $at = $resource === null || ($package === null && !str_starts_with($reference, 'LLL:')) || $this->resources->has($resource, $key) ? null : $place();
        if ($at !== null && $resource !== null) {
            $labels = $this->resources->labels($resource);
            $finding = $labels === []
                ? Finding::error('label-missing', $at, "$resource does not exist or has no labels.", 'Correct the path.')
                : Finding::error('label-missing', $at, "$resource has no label $key, so the text is empty.", Nearest::suggest($key, preg_grep('/\.x-unused$/', array_keys($labels), PREG_GREP_INVERT) ?: [], 'Add it, or use label_lookup.'));
            yield $finding->asWarningIf($package === null ? !$this->extensions->isMisspelt((string) preg_replace('#^EXT:|[./].*#', '', $resource)) : !$this->extensions->isOwn($package) && $isInDoubt());
        }
    }

    /** @return iterable<Finding> */
    private function checkCall(File $file, Call $call, Scope $scope): iterable
    {
        [$key, $at] = [$call->arguments['key'] ?? $call->arguments['id'] ?? null, $file->at($call->line)];
        $named = $call->arguments['extensionName'] ?? null;
        $resource = $call->arguments['domain'] ?? ($named === null ? null : 'EXT:' . GeneralUtility::camelCaseToLowerCaseUnderscored($named) . '/Resources/Private/Language/locallang.xlf');
        if ($key === null || str_starts_with($key, 'LLL:') || ($resource === null && ($call->has('extensionName') || $call->has('domain')))) {
            return;
        }
        $isInTypoScript = static fn(): bool => array_filter($scope->files('typoscript'), static fn(File $each): bool => str_contains($each->code(), '_LOCAL_LANG') && $each->placeOf($key) !== $each->name) !== [];
        if ($resource !== null || LabelResources::split($key) !== null) {
            yield from $this->check(LabelResources::split($key) === null ? "LLL:$resource:$key" : $key, static fn(): ?string => $isInTypoScript() ? null : $at, static fn(): bool => false);

            return;
        }
        // The plugin that renders the template decides on the extension.
        $files = array_map(static fn(string $extension): string => "EXT:$extension/Resources/Private/Language/locallang.xlf", [(string) $this->extensions->ownerOf($file->path), ...array_keys($this->extensions->active())]);
        foreach ($files as $each) {
            if ($this->resources->has($each, $key)) {
                return;
            }
        }
        $fix = Nearest::suggest($key, array_keys($this->resources->labels($files[0])), 'Add it, or give the whole reference.');
        yield from $isInTypoScript() ? [] : [Finding::warning('label-missing', $at, "No extension's locallang.xlf has the label $key.", $fix)];
    }
}
