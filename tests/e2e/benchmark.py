"""Prints each time as a ratio to one fresh `vendor/bin/typo3 site:list`, measured in the same run.

That baseline is the least that a server with a process for each call pays for any call.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from harness.client import size
from harness.runtime import EXTENSION, FFI
from harness.site import PACKAGE, Site

# The root of the site with the most TypoScript.
PAGE = object()
CALLS = [
    ("tca_schema", {"table": "tt_content"}),
    ("database_query", {"query": "SELECT uid, title, slug FROM pages"}),
    ("get_config", {"path": "SYS/features"}),
    ("application_info", {}),
    ("database_schema", {"table": "pages"}),
    ("read_log_entries", {}),
    ("last_error", {}),
    ("site_info", {}),
    ("site_sets", {"site": "main"}),
    ("typoscript", {"path": "lib.contentElement.templateRootPaths", "pageId": PAGE}),
    ("page_tsconfig", {"path": "TCEFORM.tt_content", "pageId": PAGE}),
    ("content_elements", {"pageId": PAGE}),
    ("content_elements", {"type": "text", "pageId": PAGE}),
    ("content_blocks", {"name": "acme/quote"}),
    ("flexform_schema", {"type": "acme_teaser"}),
    ("middleware_stack", {}),
    ("viewhelper_lookup", {"name": "f:link.page"}),
    ("list_events", {"event": "AfterTcaCompilationEvent"}),
    ("backend_modules", {}),
    ("list_commands", {}),
    ("search_changelog", {"query": "GeneralUtility::hmac"}),
    ("search_changelog", {"query": "register an event listener with an attribute"}),
]
PAUSE = 0.02


def median(work, runs, before=lambda: None):
    times = []
    for _ in range(runs):
        before()
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def measure(site):
    site.typo3("site:list")
    baseline = median(lambda: site.typo3("site:list"), 15)
    print(f"TYPO3 {site.major}, {site.runtime}, baseline {baseline:.0f} ms\n")
    print("| Warm call | ms | Times faster | Back to back | Bytes |\n|---|--:|--:|--:|--:|")
    server = site.serve()
    tools, page = server.tools(), site.sql("SELECT MAX(uid) FROM pages WHERE is_siteroot AND NOT l10n_parent")[0][0]
    for tool, arguments in [call for call in CALLS if call[0] in tools]:
        arguments = {name: page if value is PAGE else value for name, value in arguments.items()}
        answer = server.call(tool, **arguments)
        assert answer.get("found", True) or tool == "last_error", answer

        def call():
            assert not server.reply(server.start(tool, **arguments))["result"]["isError"]

        median(call, 5, lambda: time.sleep(0.1))
        paced, hurried = median(call, 60, lambda: time.sleep(PAUSE)), median(call, 60)
        print(f"| `{tool}` {', '.join(arguments)} | {paced:.1f} | {baseline / paced:.0f} | {baseline / hurried:.0f} | {size(answer)} |")
    time.sleep(1)
    memory = sum(process.memory_full_info().pss for process in server.family()) / 1e6

    labels = iter(range(1000))

    def edit_and_ask():
        label = f"Label {next(labels)}"
        site.write(f"{PACKAGE}/Configuration/TCA/Overrides/zz.php", f"<?php $GLOBALS['TCA']['pages']['columns']['title']['label'] = '{label}';")
        assert server.call("tca_schema", table="pages", field="title")["label"] == label

    edit = median(edit_and_ask, 9, lambda: time.sleep(0.5))
    time.sleep(0.5)
    server.close()
    start = median(lambda: site.serve().tools(), 9, lambda: (site.clients[-1].close(), time.sleep(0.2)))
    site.clients[-1].close()
    flush = median(lambda: (site.typo3("cache:flush"), site.typo3("site:list")), 5)
    print(f"\nFrom a TCA edit to the new answer: {edit:.0f} ms, {flush / edit:.1f} times faster than cache:flush and the baseline ({flush:.0f} ms)")
    print(f"From a second start to the tool list: {start:.0f} ms, {start / baseline:.2f} of the baseline")
    print(f"Idle server, template and spares: {memory:.0f} MB (PSS)\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", choices=["fixture", "extensions"], default="fixture")
    parser.add_argument("--major", type=int, choices=[13, 14], default=14)
    parser.add_argument("--binding", choices=["ffi", "extension"], default="ffi")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site = Site.copy_of(options.site, options.major, Path(folder) / "site", probes=False)
        site.runtime = FFI if options.binding == "ffi" else EXTENSION
        try:
            measure(site)
        finally:
            site.reset()
