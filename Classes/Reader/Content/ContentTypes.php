<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Context\Location;
use DevMcp\Context\Memo;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\Tca\Description\FieldEntry;
use DevMcp\Reader\Tca\FieldSummary;
use DevMcp\Reader\Tca\Labels;
use DevMcp\Reader\Tca\TcaOrigins;
use DevMcp\Reader\Tca\TcaReader;
use DevMcp\Runtime\Failure;

/**
 * The content types, and on TYPO3 13 the plugins of the type "list".
 *
 * @internal
 */
final readonly class ContentTypes
{
    public function __construct(
        private TcaHistory $history,
        private TcaOrigins $origins,
        private TcaReader $tca,
        private Labels $labels,
        private DataStructures $structures,
        private Memo $memo,
    ) {}

    /** @return list<ContentType> the plugins last */
    public function all(): array
    {
        return $this->memo->get([__METHOD__], fn(): array => [...$this->read('CType'), ...$this->read('list_type')]);
    }

    /** Where it was added. */
    public function originOf(ContentType $type): ?Location
    {
        $item = $type->item();

        return $this->memo->get([__METHOD__, $item->id()], fn(): ?Location => $this->origins->firstEditOf($item));
    }

    /** @return list<FieldEntry> in the order of the form */
    public function fieldsOf(ContentType $type): array
    {
        return $this->memo->get(
            [__METHOD__, $type->recordType()],
            fn(): array => $this->tca->fieldsOfType('tt_content', $type->recordType()),
        );
    }

    /** Null unless it has a FlexForm of its own. */
    public function flexFormOf(ContentType $type): ?FlexFormSummary
    {
        $files = $this->structures->filesByType('tt_content', 'pi_flexform');
        if (!array_key_exists($type->name, $files)) {
            return null;
        }
        $row = $this->structures->rowOf('tt_content', 'pi_flexform', $type->name);
        try {
            $fields = $this->structures->of('tt_content', 'pi_flexform', $row)->fieldNames();
        } catch (Failure $failure) {
            return new FlexFormSummary($files[$type->name], [], $failure->getMessage());
        }

        return new FlexFormSummary($files[$type->name], $fields, null);
    }

    /** @return list<ContentType> */
    private function read(string $column): array
    {
        $types = [];
        foreach ($GLOBALS['TCA']['tt_content']['columns'][$column]['config']['items'] ?? [] as $item) {
            $name = FieldSummary::text($item['value'] ?? '');
            if ($name === '' || $name === '--div--') {
                continue;
            }
            $types[$name] = new ContentType(
                name: $name,
                isListPlugin: $column === 'list_type',
                label: $this->labels->text($item['label'] ?? null),
                group: isset($item['group']) ? FieldSummary::text($item['group']) : null,
                extension: $this->history->ownerOf(TcaKey::item('tt_content', $column, $name)),
            );
        }

        return array_values($types);
    }
}
