<?php

declare(strict_types=1);

namespace DevMcp\Tool\Knowledge;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Source;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Context\Permit;
use DevMcp\Reader\Network\Documentation;
use DevMcp\Runtime\Failure;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class SearchDocsTool extends BuiltInTool
{
    public function __construct(private Documentation $documentation) {}

    public static function definition(): Definition
    {
        return new Definition(
            'search_docs',
            'Searches docs.typo3.org for the installed major, or reads a page of it.',
            [
                'query' => Argument::text("Words, or a result's URL to read it")->required(),
                'version' => Argument::text('Another major'),
                'scope' => Argument::text('A manual, e.g. m/typo3/reference-tca/13.4/en-us'),
                'page' => Argument::number('Of results', least: 1),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'version' => Field::text('The major that the results are for.'),
                'results' => Field::table(
                    'Title, manual, URL and the start of the text.',
                    ['title', 'manual', 'url', 'text'],
                ),
                'text' => Field::text("For a URL: the page, or the section that the URL's fragment names."),
                'more' => Field::more(),
            ],
            Source::Network,
            canMiss: true,
            scope: Permit::Reference,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $query = $arguments->text('query') ?? throw new Failure('"query" is empty.');
        if (preg_match('~^https?://\S+$~D', $query) === 1) {
            return Paging::fitText(['text' => $this->documentation->read($query)], 'text', $arguments);
        }
        $major = self::majorOf($arguments->text('version') ?? InstalledVersion::branch());
        $page = $arguments->number('page') ?? 1;
        $hits = $this->documentation->search($query, $major, $arguments->text('scope'), $page);
        if ($hits === []) {
            $message = $page > 1 ? 'There are no further results.' : 'docs.typo3.org has no result for these words.';

            throw (new Miss($message))->with(['version' => $major]);
        }
        $results = Table::of(array_map(get_object_vars(...), $hits));

        return Paging::fit(['version' => $major, 'results' => $results], ['results'], $arguments);
    }

    private static function majorOf(string $version): string
    {
        if (preg_match('/^v?(\d+|main|latest)(\.[\dx]+)*$/Di', $version, $parts) !== 1) {
            throw new Failure('"version" must be a major such as 13, or "main".');
        }

        return $parts[1];
    }
}
