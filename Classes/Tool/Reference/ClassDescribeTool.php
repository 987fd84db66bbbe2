<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\LeftOut;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Source;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\ClassHistory;
use DevMcp\Reader\Code\ClassIndex;
use DevMcp\Reader\Code\ClassReader;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Knowledge\Changelog;
use DevMcp\Runtime\Failure;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class ClassDescribeTool extends BuiltInTool implements WorksWithoutTypo3
{
    /** As it is copied from code: `\Name`, `Name::class`, `Name::member` or `Name->method($argument);`. */
    private const NAME = '/^\\\\?(\w[\w\\\\]{0,300})(?:::class)?(?:(?:::|->)(\$?\w{1,200})(?:\(.*\))?)?;?$/Ds';

    public function __construct(private ClassPresenter $presenter, private Installation $installation) {}

    public static function withoutTypo3(Installation $installation): self
    {
        $memo = new Memo($installation);
        $index = new ClassIndex($installation, new Folders($installation), $memo);
        $history = new ClassHistory(new Changelog($installation), $memo);
        $presenter = new ClassPresenter($index, new ClassReader($index, $memo), $history, $installation);

        return new self($presenter, $installation);
    }

    public static function definition(): Definition
    {
        return new Definition(
            'class_describe',
            'An installed PHP class or member: signature, place, @internal, @deprecated, changelog. If removed, its '
                . 'replacement.',
            [
                'name' => Argument::text('Class, also short, or Class::member')->required(),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'aliasOf' => Field::text('Set when the name is only an alias.'),
                'class' => Field::text('The class, or the one that declares the member.'),
                'signature' => Field::text('With the whole names of classes.'),
                'at' => Field::text('File and line.'),
                'summary' => Field::text('The start of its comment.'),
                'internal' => Field::flag('True if it, or its class, is no public API.'),
                'deprecated' => Field::text('What its comment says.'),
                'changelog' => Field::table(
                    'Up to four entries that name it. `search_changelog` has all.',
                    ['title', 'file'],
                ),
                'migration' => Field::text('For what is not installed: that section of its changelog entry.'),
                'leftOut' => LeftOut::field(),
                'members' => Field::table(
                    'The public and protected ones, inherited ones last.',
                    ['signature', 'from', 'line', 'marks'],
                ),
                'more' => Field::more(),
            ],
            Source::Files,
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $name = str_replace(['\\\\', '/'], '\\', (string) $arguments->text('name'));
        if (preg_match(self::NAME, $name, $parts) !== 1) {
            throw new Failure('Give a class such as GeneralUtility, or a member such as GeneralUtility::makeInstance.');
        }
        if (!$this->installation->project->hasTypo3()) {
            throw new Failure((string) $this->installation->bootError());
        }

        $answer = $this->presenter->describe($parts[1], $parts[2] ?? null, $arguments->flag('full'));

        return Paging::fit($answer, ['members'], $arguments);
    }
}
