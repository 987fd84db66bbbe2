import random
import re

from harness.client import column, records
from harness.site import ADDITIONAL

CHANGELOG = "vendor/typo3/cms-core/Documentation/Changelog"


def files(server, query, **arguments):
    return column(server.call("search_changelog", query=query, **arguments)["entries"], "file")


def test_names_and_descriptions_find_their_entry(server):
    for query, issue, rank in [
        ("GeneralUtility::hmac", 102762, 1), ("\\TYPO3\\CMS\\Extbase\\Security\\Cryptography\\HashService", 102763, 1), ("generalutility::HMAC()", 102762, 1),
        ("addPageTSConfig", 101799, 1), ("#102763", 102763, 1), ("list_type", 105076, 3),
        ("how do I register an event listener with a PHP attribute", 101544, 3), ("site sets", 103437, 5),
        ("database columns are created automatically from TCA", 101553, 5), ("switchable controller actions", 89463, 3),
    ]:
        assert any(f"-{issue}-" in file for file in files(server, query)[:rank]), (query, files(server, query))
    best = server.call("search_changelog", query="GeneralUtility::hmac")
    assert records(best["entries"])[0]["removedIn"] == "14" and "HashService" in best["migration"] and ":php:" not in best["migration"]
    for absent in ["GeneralUtility::neverExisted", "zzyzx", "()", "the"]:
        assert server.call("search_changelog", query=absent)["total"] == 0


def test_a_method_that_few_entries_name_finds_them_all(site, server):
    texts = {f"{file.parent.name}/{file.name}": file.read_text() for file in (site.root / CHANGELOG).glob("*/*-*.rst")}
    methods = sorted({name for text in texts.values() for name in re.findall(r"(?:->|::)([a-z]+(?:[A-Z][a-z]+){2,})\(", text)})
    for method in random.Random(5).sample(methods, 40):
        expected = {file for file, text in texts.items() if re.search(rf"\b{method}\b", text)}
        assert expected <= {row["file"] for row in server.all_records("search_changelog", "entries", query=method)}, method


def test_what_the_extension_scanner_knows_is_among_the_first_three(site, server):
    """EXT:install lists the entries for each name. Some of those never spell the name out."""
    known = site.ask_typo3("""return array_merge(...array_map(
        fn($kind) => require "vendor/typo3/cms-install/Configuration/ExtensionScanner/Php/{$kind}Matcher.php", ['ClassName', 'MethodCall', 'MethodCallStatic']));""")

    def is_found(name):
        return any(row["file"].split("/")[1] in known[name]["restFiles"] for row in records(server.call("search_changelog", query=name, limit=3)["entries"]))

    found = sum(map(is_found, known))
    print(f"{found} of {len(known)}")
    assert found > 0.9 * len(known) > 1_000


def test_filters_and_paging_reach_every_entry_once(site, server):
    for arguments, pattern in [({"version": "13", "type": "Deprecation"}, "13.*/Deprecation-*"), ({"version": "v12.4", "limit": 500}, "12.4*/*-*")]:
        expected = sorted(f"{file.parent.name}/{file.name}" for file in (site.root / CHANGELOG).glob(pattern))
        assert sorted(row["file"] for row in server.all_records("search_changelog", "entries", **arguments)) == expected
        assert server.call("search_changelog", **arguments)["total"] == len(expected)
    assert not server.call("search_changelog", version="1")["found"]


def test_the_index_follows_the_core_and_needs_no_boot(site, server):
    assert server.call("search_changelog", query="quuxWidget")["total"] == 0
    (index,) = (site.root / "var/devmcp").glob("*/changelog-*")
    index.write_bytes(b"damaged")
    assert files(server, "GeneralUtility::hmac")
    site.write(f"{CHANGELOG}/13.4/Feature-1-Quux.rst", "Feature: #1 - A quuxWidget\n==========\n")
    site.write(ADDITIONAL, "<?php broken(")
    assert files(server, "quuxWidget") == ["13.4/Feature-1-Quux.rst"]
    assert len(list((site.root / "var/devmcp").glob("*/changelog-*"))) == 1
