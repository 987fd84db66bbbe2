<?php

declare(strict_types=1);

namespace DevMcp\Tests\Check;

use DevMcp\Check\Finding;
use DevMcp\Check\Ignore\Ignores;
use DevMcp\Check\Ignore\ProjectFile;
use DevMcp\Check\Level;
use DevMcp\Context\Location;
use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;

final class ProjectFileTest extends TestCase
{
    #[TestWith(['code: Icon-Missing', 'packages/a/x.php', true])]
    #[TestWith(['code: a-b, icon-missing', 'packages/a/x.php', true])]
    #[TestWith(['code: label-missing', 'packages/a/x.php', false])]
    #[TestWith(['path: packages/a', 'packages/a/x.php', true])]
    #[TestWith(['path: ./packages/a/', 'packages/a/x.php', true])]
    #[TestWith(['path: packages\a', 'packages/a/x.php', true])]
    #[TestWith(['path: packages/a', 'packages/ab/x.php', false])]
    #[TestWith(['path: packages/*/x.php', 'packages/a/x.php', true])]
    #[TestWith(['path: packages/*.php', 'packages/a/x.php', false])]
    #[TestWith(['path: "**/*.php"', 'packages/a/x.php', true])]
    #[TestWith(['path: sys_template', 'sys_template:3:config', true])]
    #[TestWith(['path: pages:3', 'pages:31', false])]
    #[TestWith(['{code: [a-b, icon-missing], path: [b, packages], reason: Old}', 'packages/a/x.php', true])]
    #[TestWith(['{code: icon-missing, path: b}', 'packages/a/x.php', false])]
    public function testAnEntrySilencesWhatItNames(string $entry, string $place, bool $isSilenced): void
    {
        $clean = "version: 1\nignore:\n  # Accepted\n  - $entry\n";
        $finding = new Finding(Level::Error, 'icon-missing', Location::inFile($place, 3), '', '');
        foreach ([$clean, "\u{FEFF}" . strtr($clean, ["\n" => "\r\n"])] as $text) {
            $file = ProjectFile::parse($text);
            self::assertSame([[], $isSilenced], [$file->problems, (new Ignores($file))->silences($finding)]);
        }
    }

    #[TestWith(["version: 2\nignore: [{code: a-b}]", 1, 'only version 1'])]
    #[TestWith(["ignore: [{code: a-b}]\nversion: 2", 2, 'only version 1'])]
    #[TestWith(["Ignore:\n  - code: a-b", 1, 'no key "Ignore"'])]
    #[TestWith(['ignore: a-b', 1, 'must be a list'])]
    #[TestWith(["ignore:\n  - a-b", 2, 'neither a code nor a path'])]
    #[TestWith(["ignore:\n  - code: a-b\n    path:", 3, '"path" is empty'])]
    #[TestWith(["ignore:\n  - code: a-b\n    path: []", 3, '"path" is empty'])]
    #[TestWith(["ignore:\n  - path: *.php", 2, 'no valid YAML'])]
    public function testWhatIsNotUnderstoodIsNamedAndSilencesNothing(string $text, int $line, string $message): void
    {
        $file = ProjectFile::parse($text);

        self::assertSame([[], "devmcp.yaml:$line"], [$file->directives, (string) $file->problems[0]->at]);
        self::assertStringContainsString($message, $file->problems[0]->message);
    }

    public function testAFailedBootCannotBeSilenced(): void
    {
        $ignores = new Ignores(ProjectFile::parse('ignore: [{path: packages}, {code: boot}]'));

        self::assertFalse($ignores->silences(new Finding(Level::Error, 'boot', Location::inFile('packages/a.php'), '', '')));
    }
}
