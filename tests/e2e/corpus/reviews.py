"""The reviewed findings of the corpus: tests/corpus/reviewed/<major>/<group>.tsv. The verdicts are model-labelled."""

import csv
from collections import Counter
from dataclasses import astuple, dataclass, fields

from harness.runtime import CHECKOUT

VERDICTS = {
    "real": "something fails, is lost or has no effect, as the finding says",
    "harmless": "the statement is true, but nothing that anyone meant is lost",
    "false": "the statement is not true",
}
UNREAD = "unread"


@dataclass(frozen=True, order=True)
class Finding:
    """Without its line, so that a review outlives an edit further up in the file."""
    code: str
    level: str
    file: str
    message: str


COLUMNS = ["verdict", *(field.name for field in fields(Finding)), "note"]


def folder_of(major):
    return CHECKOUT / f"tests/corpus/reviewed/{major}"


def read(major):
    """The verdict and the note on each finding."""
    reviews = {}
    for file in sorted(folder_of(major).glob("*.tsv")):
        with file.open(newline="", encoding="utf-8-sig") as lines:
            for verdict, *finding, note in list(csv.reader(lines, dialect="excel-tab"))[1:]:
                assert verdict in [*VERDICTS, UNREAD], f"{file} has the verdict {verdict}"
                reviews[Finding(*finding)] = verdict, note
    return reviews


def write(major, reviews, groups):
    folder_of(major).mkdir(parents=True, exist_ok=True)
    for group in set(groups.values()):
        file = folder_of(major) / f"{group}.tsv"
        rows = [[verdict, *astuple(finding), note] for finding, (verdict, note) in sorted(reviews.items()) if groups.get(finding.code) == group]
        if not rows:
            file.unlink(missing_ok=True)
            continue
        with file.open("w", newline="", encoding="utf-8") as lines:
            csv.writer(lines, dialect="excel-tab", lineterminator="\n").writerows([COLUMNS, *rows])


def summarise(findings, reviews):
    """Prints the verdicts by level. Returns whether they meet the bar: no error but real ones, and at most one warning in twenty false."""
    counts = Counter((finding.level, reviews.get(finding, [UNREAD])[0]) for finding in findings)
    totals = Counter(finding.level for finding in findings)
    for level in ["error", "warning"]:
        print(f"{totals[level]} {level}s: " + ", ".join(f"{counts[level, verdict]} {verdict}" for verdict in [*VERDICTS, UNREAD]))
    return counts["error", "real"] == totals["error"] and counts["warning", UNREAD] == 0 and counts["warning", "false"] * 20 <= totals["warning"]
