"""Applies a case of a rule's fixture to a site, and compares what the rule then finds with what the case expects."""

import json
import shlex
import subprocess
from dataclasses import dataclass

from .client import records
from .runtime import CHECKOUT, SYSTEM_PHP
from .site import PACKAGE

# Characters that an editor would hide or change.
INVISIBLE = {"{BOM}": "\ufeff", "{CR}": "\r", "{TAB}": "\t"}


@dataclass
class Expected:
    level: str
    place: str
    texts: list

    def is_met_by(self, finding):
        said = f"{finding['message']} {finding['fix']}"
        return (finding["level"], place_of(finding)) == (self.level, self.place) and all(text in said for text in self.texts)


def read_fixtures(*arguments):
    return json.loads(subprocess.check_output([SYSTEM_PHP, CHECKOUT / "tests/e2e/harness/fixtures.php", *arguments]))


def place_of(finding):
    return (finding.get("file") or "project") + (f":{finding['line']}" if finding.get("line") else "")


def path_of(target):
    return target[1:] if target.startswith("/") else f"{PACKAGE}/{target}"


def text_of(lines):
    text = "\n".join(lines).rstrip("\n")
    for name, character in INVISIBLE.items():
        text = text.replace(name, character)
    return text + "\n" if text else ""


def edit(site, path, lines):
    """Replaces the lines that begin with - by those that begin with +, which follow them."""
    old, new = ([line[1:] for line in lines if line.startswith(sign)] for sign in "-+")
    before, found, after = site.read(path).partition(text_of(old))
    assert old and found, f"{path} does not hold {old}"
    site.write(path, before + text_of(new) + after)
    return before.count("\n") - len(old)


def apply_step(site, step):
    """Returns what has to be added to the number of a step's line to get the line in its file."""
    path, text = path_of(step["target"]), text_of(step["lines"])
    match step["action"]:
        case "write":
            site.write(path, text)
        case "append":
            earlier = site.read(path).count("\n")
            site.append(path, text)
            return earlier
        case "edit":
            return edit(site, path, step["lines"])
        case "delete":
            site.keep(path).unlink()
        case "sql":
            for statement in text.split(";\n"):
                site.sql(statement)
        case "run":
            site.keep(site.database)
            site.typo3(*shlex.split(step["target"]))
    return 0


def apply_case(site, case):
    expected = []
    for step in case["steps"]:
        offset = apply_step(site, step)
        for mark in step["marks"]:
            line = "" if mark["line"] is None else f":{mark['line'] + offset}"
            expected.append(Expected(mark["level"], mark["at"] or path_of(step["target"]) + line, mark["texts"]))
    return expected


def check(server, **arguments):
    """The findings, and one line for each rule that did not run."""
    pages = server.pages("project_check", full=True, **arguments)
    not_run = [f"not run: {row['check']}: {row['reason']}" for page in pages if "notRun" in page for row in records(page["notRun"])]
    return [row for page in pages for row in records(page["findings"])], not_run


def differences(server, code, expected):
    found, not_run = check(server, checks=[code])
    return not_run + compare(code, expected, found)


def compare(code, expected, found):
    """One line for each finding that is missing or too many."""
    found, problems = list(found), []
    for each in expected:
        match = next((finding for finding in found if finding["code"] == code and each.is_met_by(finding)), None)
        if match is None:
            problems.append(f"missing: {each.level} at {each.place} {each.texts}")
        else:
            found.remove(match)
    return problems + [f"extra: {each['level']} at {place_of(each)} [{each['code']}] {each['message']} {each['fix']}" for each in found]
