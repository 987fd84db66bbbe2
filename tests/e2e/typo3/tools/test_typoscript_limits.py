import pytest

from harness.client import records
from harness.site import PACKAGE, SET

SETUP = f"{SET}/setup.typoscript"
TSCONFIG = f"{SET}/page.tsconfig"


def findings(server, **arguments):
    pages = server.pages("project_check", full=True, **arguments)
    return {(row["code"], f"{row['file']}:{row['line']}") for page in pages for row in records(page["findings"])}


def test_an_import_cycle_is_named_and_the_other_findings_stay(site, server):
    site.append(SETUP, "@import 'EXT:site_package/Configuration/Sets/Main/*.typoscript'\npage.80 = TXT\n")
    site.append(TSCONFIG, "@import './ring.tsconfig'\nTCEFORM.tt_content.heder.disabled = 1\n")
    site.write(f"{SET}/ring.tsconfig", "[false]\n@import './page.tsconfig'\n[END]\n")
    wildcard, ring = site.line_of(SETUP, "*.typoscript"), f"{SET}/ring.tsconfig:2"
    for tool, line in [("typoscript", wildcard), ("page_render", wildcard), ("page_tsconfig", ring)]:
        assert f"{line}: This import leads back" in server.error(tool, pageId=1)
    assert findings(server) == {
        ("typoscript-import-cycle", wildcard),
        ("typoscript-import-cycle", ring),
        ("typoscript-import-cycle", site.line_of(TSCONFIG, "ring")),
        ("typoscript-object", site.line_of(SETUP, "TXT")),
        ("typoscript-name", site.line_of(TSCONFIG, "heder")),
    }


def test_a_file_that_is_imported_twice_counts_twice(site, server):
    site.write(f"{SET}/outer.typoscript", "@import './inner.typoscript'\n")
    site.write(f"{SET}/inner.typoscript", "probe := appendString(x)\n")
    site.append(SETUP, "@import './outer.typoscript'\n" * 2)
    assert server.call("typoscript", path="probe")["value"] == "xx"


def test_nesting_past_the_limit_is_refused_with_its_line(site, server):
    def lines(pattern):
        return "".join(pattern.format(n, n + 1) + "\n" for n in range(3000))

    for text, line, limit in [
        ("a {\n" * 3000 + "b = 1\n" + "}\n" * 3000, 101, "100 keys"),
        ("a." * 3000 + "b = 1\n", 1, "100 keys"),
        ("a0 = 1\n" + lines("a{1}.b < a{0}"), 101, "100 keys"),
        ("a0 = 1\n" + lines("a{1} < a{0}"), 102, "100 copies"),
    ]:
        uid = site.insert("sys_template", pid=2, config=text)
        site.sql("UPDATE pages SET TSconfig = ? WHERE uid = 2", text)
        in_setup, in_tsconfig = f"sys_template:{uid}:config:{line}", f"pages:2:TSconfig:{line}"
        for tool, place in [("typoscript", in_setup), ("page_render", in_setup), ("page_tsconfig", in_tsconfig)]:
            refusal = server.error(tool, pageId=2)
            assert f"{place}: " in refusal and f"more than {limit}" in refusal
        assert findings(server, checks=["typoscript"]) == {("typoscript-limit", in_setup), ("typoscript-limit", in_tsconfig)}
        site.sql("DELETE FROM sys_template WHERE uid = ?", uid)


@pytest.mark.parametrize("tool, entry, suffix", [("typoscript", SETUP, "typoscript"), ("page_tsconfig", TSCONFIG, "tsconfig")])
def test_imports_from_folders_that_hold_no_code_are_never_stale(site, server, tool, entry, suffix):
    targets = {
        "EXT:site_package/var/probe": f"{PACKAGE}/var/probe.{suffix}",
        "EXT:site_package/vendor/parts/*": f"{PACKAGE}/vendor/parts/probe.{suffix}",
        "EXT:site_package/.hidden/": f"{PACKAGE}/.hidden/probe.{suffix}",
        f"./node_modules/probe.{suffix}": f"{SET}/node_modules/probe.{suffix}",
    }
    site.append(entry, "probe = none\n" + "".join(f"@import '{target}'\n" for target in targets))
    assert server.call(tool, path="probe")["value"] == "none"
    for number, file in enumerate(targets.values()):
        for value in [f"new {number}", f"end {number}"]:
            site.write(file, f"probe = {value}\n")
            assert server.call(tool, path="probe")["value"] == value
