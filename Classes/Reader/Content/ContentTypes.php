<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Answer\Lean;
use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Reader\Tca\TcaOrigins;
use DevMcp\Context\Memo;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\FlexForm\FlexFields;
use DevMcp\Reader\Tca\Labels;
use DevMcp\Reader\Tca\TcaReader;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * The content types, and on TYPO3 13 the plugins of the type "list".
 *
 * @phpstan-type Item array{type: string, label: ?string, group: ?string, extension: ?string}
 *
 * @internal
 */
final readonly class ContentTypes
{
    public function __construct(
        private TcaHistory $history,
        private TcaReader $tca,
        private Labels $labels,
        private DataStructures $structures,
        private Memo $memo,
        private TcaOrigins $origins,
    ) {}

    /**
     * @return array{CType: array<string, Item>, list_type: array<string, Item>}
     */
    public function all(): array
    {
        return $this->memo->get([__METHOD__], fn(): array => ['CType' => $this->items('CType'), 'list_type' => $this->items('list_type')]);
    }

    /**
     * @return array<string, mixed>
     */
    public function describe(string $column, string $type): array
    {
        $answer = $this->memo->get([__METHOD__, $column, $type], fn(): array => Lean::of($this->all()[$column][$type] + [
            'at' => $this->origins->firstEditOf(TcaKey::item('tt_content', $column, $type)),
            'fields' => $this->tca->fieldsOfType('tt_content', $column === 'CType' ? $type : 'list'),
        ]));
        $definition = $this->structures->byType('tt_content', 'pi_flexform')[$type] ?? null;
        return $answer + ($definition === null ? [] : ['flexForm' => $this->flexForm($type, $definition)]);
    }

    /**
     * @return array<string, mixed>
     */
    private function flexForm(string $type, string $definition): array
    {
        $summary = Lean::of(['file' => $this->structures->fileOf($definition)]);
        try {
            $structure = $this->structures->of('tt_content', 'pi_flexform', $this->structures->rowOf('tt_content', 'pi_flexform', $type))['structure'];
        } catch (Failure $failure) {
            return $summary + ['error' => Core::shorten($failure->getMessage(), 600)];
        }
        return $summary + ['fields' => Core::shorten(implode(', ', array_keys(array_replace([], ...array_values(FlexFields::of($structure))))), 1500)];
    }

    /**
     * @return array<string, Item>
     */
    private function items(string $column): array
    {
        $rows = [];
        foreach ($GLOBALS['TCA']['tt_content']['columns'][$column]['config']['items'] ?? [] as $item) {
            $type = (string) ($item['value'] ?? '');
            if ($type !== '' && $type !== '--div--') {
                $rows[$type] = [
                    'type' => $type,
                    'label' => $this->labels->text($item['label'] ?? null),
                    'group' => $item['group'] ?? null,
                    'extension' => $this->history->owner('tt_content', "items of $column", $type),
                ];
            }
        }
        return $rows;
    }
}
