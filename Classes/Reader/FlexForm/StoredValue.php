<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

use DevMcp\Answer\Secret;
use DevMcp\Runtime\Failure;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * One value in a record's FlexForm field.
 *
 * @internal
 */
final readonly class StoredValue
{
    /**
     * @param string $field its name in the data structure
     * @param string $path the same with the id of a section's item: section/id/container/field
     */
    public function __construct(public string $sheet, public string $field, public string $path, public mixed $value) {}

    /**
     * @return list<self>
     * @throws Failure
     */
    public static function allInXml(string $xml): array
    {
        if (trim($xml) === '') {
            return [];
        }
        // Core gives the text of the root element if that has no children, and otherwise its error as a string.
        $stored = GeneralUtility::xml2array($xml);
        if (!is_array($stored) && trim($stored) !== '') {
            throw new Failure("The record's FlexForm value is no valid XML: $stored");
        }

        return is_array($stored) ? self::allIn($stored) : [];
    }

    /**
     * @param array<mixed> $flexForm in the shape that DataHandler takes and stores
     * @return list<self>
     */
    public static function allIn(array $flexForm): array
    {
        $values = [];
        foreach (DataStructure::arraysIn($flexForm['data'] ?? null) as $sheet => $languages) {
            array_push($values, ...self::below((string) $sheet, $languages['lDEF'] ?? null));
        }

        return $values;
    }

    /** The field itself, or the section that holds it. */
    public function outermostField(): string
    {
        return explode('/', $this->field)[0];
    }

    /** The value with any secret masked, and cut to a size for an answer. */
    public function masked(): mixed
    {
        return Secret::short(basename($this->field), $this->value);
    }

    /** @return list<self> */
    private static function below(string $sheet, mixed $elements, string $field = '', string $path = ''): array
    {
        $values = [];
        foreach (DataStructure::arraysIn($elements) as $name => $element) {
            if (array_key_exists('vDEF', $element)) {
                $values[] = new self($sheet, $field . $name, $path . $name, $element['vDEF']);
            }
            foreach (DataStructure::arraysIn($element['el'] ?? null) as $id => $item) {
                foreach (DataStructure::arraysIn($item) as $container => $content) {
                    $innerField = "$field$name/$container/";
                    $innerPath = "$path$name/$id/$container/";
                    array_push($values, ...self::below($sheet, $content['el'] ?? null, $innerField, $innerPath));
                }
            }
        }

        return $values;
    }
}
