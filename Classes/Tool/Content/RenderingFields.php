<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
use DevMcp\Reader\Fluid\View\Rendering;
use DevMcp\Reader\Fluid\View\TemplateCandidate;
use DevMcp\Reader\Fluid\View\TemplateStatus;

/**
 * The fields `rendering` and `templates` of an answer.
 *
 * @internal
 */
final class RenderingFields
{
    public const COLUMNS = ['for', 'status', 'file', 'rootPath', 'at'];

    /**
     * @param bool $withRootPlaces false to leave out the line that set each root path
     * @return array<string, mixed>
     */
    public static function of(Rendering $rendering, bool $withRootPlaces): array
    {
        $rows = [];
        foreach ($rendering->candidates as $candidate) {
            $rows[] = [
                'for' => $candidate->name,
                'status' => self::status($candidate, $rendering->path),
                'file' => $candidate->file,
                'rootPath' => $candidate->rootPath,
                'at' => $withRootPlaces ? $candidate->at : null,
            ];
        }
        $summary = $rendering->type === null
            ? "None: $rendering->path has no object type."
            : "$rendering->path = $rendering->type at $rendering->at";

        return Lean::of(['rendering' => $summary, 'templates' => Table::of($rows)]);
    }

    private static function status(TemplateCandidate $candidate, string $path): string
    {
        return match ($candidate->status) {
            TemplateStatus::Wins => 'wins',
            TemplateStatus::Shadowed => 'shadowed',
            TemplateStatus::NotNamed => "missing: $path names no template",
            TemplateStatus::NameIsComputed => "computed while rendering: see $path.$candidate->name",
            TemplateStatus::RootPathIsComputed => 'unknown: this root path is computed while rendering',
            TemplateStatus::FileIsMissing => 'missing',
            TemplateStatus::InNoRootPath => 'missing in every root path',
        };
    }
}
