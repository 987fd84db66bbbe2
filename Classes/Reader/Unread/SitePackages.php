<?php

declare(strict_types=1);

namespace DevMcp\Reader\Unread;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Reader\Site\Sites;

/**
 * The extensions that were made for the sites of this project. One that is made for many sites rightly ships what
 * these do not use.
 *
 * @internal
 */
final class SitePackages
{
    /** @var array<string, string>|null */
    private ?array $folders = null;

    public function __construct(
        private readonly Extensions $extensions,
        private readonly Installation $installation,
        private readonly Sites $sites,
    ) {}

    /** @return array<string, string> real paths with a slash at their end, by extension key */
    public function folders(): array
    {
        return $this->folders ??= $this->sites->all() === [] ? [] : $this->find();
    }

    /** Whether it lies in such a package, in the folder of a site, or in a record. */
    public function hold(Location $location): bool
    {
        $file = $location->file();
        if ($file === null) {
            return $location->table() !== null;
        }

        return isset($this->folders()[$this->extensions->ownerOf($file) ?? ''])
            || str_starts_with($this->installation->absolute($file), $this->installation->project->config . '/sites/');
    }

    /** @return array<string, string> */
    private function find(): array
    {
        $folders = [];
        foreach ($this->extensions->active() as $key => $package) {
            $folder = (string) realpath($package->getPackagePath());
            // An extension's own repository is the project's root, or is linked into a site from elsewhere.
            $liesInProject = str_starts_with($folder, $this->installation->project->root . '/');
            // Only a published extension needs a manual.
            $isPublished = is_file("$folder/Documentation/guides.xml") || is_file("$folder/Documentation/Settings.cfg");
            if ($liesInProject && !$isPublished && $this->extensions->isOwn($package)) {
                $folders[$key] = "$folder/";
            }
        }

        return $folders;
    }
}
