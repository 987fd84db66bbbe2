"""Prints what the rules find in real packages and the reviewed list lacks (+), and the reverse (-)."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import client
from harness.runtime import LAUNCHER, SYSTEM_PHP
from harness.site import Site

from . import listings, reviews

OURS = ["devmcp", "site_package"]


def parse_options():
    def names(text):
        return text.split(",")

    parser = argparse.ArgumentParser(prog="scripts/corpus", description=__doc__)
    parser.add_argument("major", type=int, choices=[13, 14])
    parser.add_argument("--only", type=names, default=[], help="extension keys")
    parser.add_argument("--checks", type=names, default=[], help="groups or codes")
    parser.add_argument("--update", action="store_true", help="add the new findings to the list as unread, and drop those that are gone")
    return parser.parse_args()


def packages_of(site):
    """The folder of each extension, by its key."""
    installed = json.loads(site.read("vendor/composer/installed.json"))["packages"]
    keys = {package["name"]: package.get("extra", {}).get("typo3/cms", {}).get("extension-key") for package in installed}
    return {key: f"vendor/{name}/" for name, key in keys.items() if key and key not in OURS}


def check(site, keys, checks):
    """Each finding with the places that have it, and whether every rule has run."""
    done = subprocess.run([SYSTEM_PHP, "vendor/bin/devmcp", "check", "--json", f"--checks={','.join(checks)}", *(f"EXT:{key}" for key in keys)],
                          cwd=site.root, env=site.runtime.environment(DEV_MCP_TIMEOUT="1800", DEV_MCP_MEMORY_LIMIT="2G"), text=True, capture_output=True)
    assert done.stdout, done.stderr
    answer, found = json.loads(done.stdout), {}
    for each in answer["findings"]:
        finding = reviews.Finding(each["code"], each["level"], each.get("file", ""), " ".join(each["message"].split()))
        found.setdefault(finding, []).append(each)
    for each in answer["notRun"]:
        print(f"NOT RUN {each['check']}: {each['reason']}")
    return found, not answer["notRun"]


def compare(site, options):
    rules = json.loads(subprocess.check_output([SYSTEM_PHP, LAUNCHER, "rules", "--json"]))
    groups = {rule["code"]: rule["group"] for rule in rules}
    packages = packages_of(site)
    folders = {key: packages[key] for key in options.only or packages if key in packages}
    assert folders, f"None of these is installed. There are: {', '.join(packages)}"
    found, is_complete = check(site, folders, options.checks)

    def was_asked_for(finding):
        is_selected = not options.checks or {finding.code, groups.get(finding.code)} & set(options.checks)
        return is_selected and finding.file.startswith(tuple(folders.values()))

    reviewed = reviews.read(options.major)
    new, gone = sorted(found.keys() - reviewed.keys()), sorted(filter(was_asked_for, reviewed.keys() - found.keys()))
    for finding in new:
        lines = ",".join(str(each.get("line", "")) for each in found[finding])
        print(f"+ {finding.level} [{finding.code}] {finding.file}:{lines} {finding.message} Fix: {found[finding][0]['fix']}")
    for finding in gone:
        print(f"- {finding.level} [{finding.code}] {finding.file} {finding.message} ({reviewed[finding][0]})")
    if options.update:
        kept = {finding: review for finding, review in reviewed.items() if finding not in gone}
        reviews.write(options.major, kept | dict.fromkeys(new, (reviews.UNREAD, "")), groups)
    print(f"TYPO3 {options.major}, {len(folders)} extensions: {len(new)} new, {len(gone)} gone")
    return reviews.summarise(found, reviewed) and is_complete and not new and not gone


def main():
    options = parse_options()
    client.PATIENCE = 600
    with tempfile.TemporaryDirectory() as folder:
        site = Site.copy_of("corpus", options.major, Path(folder) / "site", probes=False)
        try:
            is_as_reviewed = compare(site, options)
            failures = [] if options.only or options.checks else list(listings.failures(site.serve()))
        finally:
            site.reset()
    print(*failures, sep="\n", end="\n" * bool(failures))
    return 0 if is_as_reviewed and not failures else 1


sys.exit(main())
