"""Packages that Composer copied from a path repository."""

import json

from harness.client import records


def test_a_finding_in_a_copied_package_names_its_source_and_typo3_is_never_checked(site):
    installed = json.loads(site.read("vendor/composer/installed.json"))
    for package in installed["packages"]:
        if package["name"] == "typo3/cms-fluid":
            package["dist"] = {"type": "path", "url": "libs/fluid"}
    installed["packages"].append({"name": "acme/mirrored", "version": "1.0.0", "dist": {"type": "path", "url": "libs/mirrored"}, "install-path": "../acme/mirrored"})
    for folder in ["libs/mirrored", "vendor/acme/mirrored", "libs/fluid", "vendor/typo3/cms-fluid"]:
        site.write(f"{folder}/broken.php", "<?php\n$a = ;\n")
    site.write("vendor/composer/installed.json", json.dumps(installed))
    server = site.serve()
    for paths in [[], ["libs/mirrored"], ["libs/mirrored/broken.php"]]:
        findings = records(server.call("project_check", checks=["php", "copy-outdated"], paths=paths)["findings"])
        assert [(finding["file"], finding["line"]) for finding in findings] == [("libs/mirrored/broken.php", 2)]
