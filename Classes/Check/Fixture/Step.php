<?php

declare(strict_types=1);

namespace DevMcp\Check\Fixture;

/**
 * One change to the test site or, in a proof, one look at it.
 *
 * @internal
 */
final class Step
{
    /** @var list<string> without the marks */
    public array $lines = [];

    /** @var list<Mark> */
    public array $marks = [];

    /**
     * @param string $action write, append, edit, delete, sql, run or symptom
     * @param string $target a path in the site package, a path from the project's root after a slash, a command,
     *                       or where a symptom shows
     */
    public function __construct(public readonly string $action, public readonly string $target) {}
}
