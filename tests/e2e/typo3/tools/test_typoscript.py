import json

import pytest

from harness.client import column, records, size
from harness.site import PACKAGE, SET

SETUP = f"{SET}/setup.typoscript"
TEASER = f"{PACKAGE}/Configuration/TypoScript/teaser.typoscript"
CAPTURE = """#[AsEventListener] final class Capture {
    public function __invoke(\\TYPO3\\CMS\\Frontend\\Event\\AfterTypoScriptDeterminedEvent $event): void {
        $compiled = $event->getFrontendTypoScript();
        die(json_encode(['setup' => $compiled->getSetupArray(), 'constants' => $compiled->getFlatSettings(), 'config' => $compiled->getConfigArray()]));
    }
}"""
CONDITIONS = """
[traverse(page, "title") == "Über uns"]
probe.translatedPage = 1
[2 in tree.rootLineIds]
probe.rootline = 1
[2 in tree.rootLineParentIds]
probe.parents = 1
[tree.level == 1]
probe.level = 1
[tree.pagelayout == "pagets__2_columns"]
probe.layout = 1
[site("identifier") == "main" && siteLanguage("hreflang") == "de"]
probe.siteAndLanguage = 1
[request && request.getPageArguments().getPageId() == 3]
probe.request = 1
["{$acme.greeting}" == "Welcome"]
probe.constant = 1
[ELSE]
probe.constant = 0
[GLOBAL]
"""
ODDITIES = """
odd.afterComment = 1 /* kept */
/* a comment */ odd.lost = 1
odd.a\\.b = escaped
odd.empty =
odd.lines (
  one
  two {$acme.greeting}
)
odd.list = 3,1
odd.list := addToList(2)
odd.list := sortList(numeric)
odd.copy < odd.list
odd.fallback = {$nothing ?? $acme.footer}
odd.undefined = {$nothing}
odd.gone.deep = 1
odd.gone >
odd.reference =< lib.greeting
odd.reference = COA
odd { relative < .lines
}
"""


def flat(array, prefix=""):
    values = {}
    for key, value in (enumerate(array) if isinstance(array, list) else array.items()):
        if isinstance(value, str):
            values[prefix + str(key).replace(".", "\\.")] = value
        else:
            values |= flat(value, prefix + key[:-1].replace(".", "\\.") + ".")
    return values


def every_value(server, tool, **arguments):
    def below(prefix, depth):
        for row in server.all_records(tool, "values", path=prefix, search="." * (depth == 2), full=True, **arguments):
            # What a reference hands down is not in the compiled tree.
            if row.get("at") and "=< " not in row.get("via", ""):
                yield prefix + row["path"], row.get("value", "")
            if row.get("below"):
                yield from below(f"{prefix}{row['path']}.", depth + 1)

    values = dict(below("", 0))
    for path in [path for path, value in values.items() if "… [cut, " in value]:
        values[path] = "".join(page["value"] for page in server.pages(tool, path=path, full=True, **arguments))
    return values


def assert_equal_to_frontend(site, pages):
    site.add_class("Capture", CAPTURE)
    site.forget_caches()
    server = site.serve()
    with site.web_server() as fetch:
        captured = {url: json.loads(fetch(url)[1]) for url in pages}
    for url, (uid, language) in pages.items():
        for section, theirs in captured[url].items():
            expected = theirs if section == "constants" else flat(theirs)
            assert every_value(server, "typoscript", pageId=uid, language=language, section=section) == expected, (url, section)
    return [flat(each["setup"]) for each in captured.values()]


def test_equals_what_web_requests_compile(site):
    site.append(SETUP, CONDITIONS + ODDITIES)
    site.append(f"{SET}/constants.typoscript", '[traverse(page, "uid") == 3]\nacme.footer = Team\n[END]\n')
    site.insert("sys_template", pid=2, title="live", config="probe.row = {$row}\npage.config.doctype = xhtml_trans", constants="row = live")
    site.insert("sys_template", pid=3, title="hidden", hidden=1, config="probe.row = hidden")
    site.insert("sys_template", pid=3, title="expired", endtime=1000, config="probe.row = expired")
    setups = assert_equal_to_frontend(site, {"/": (1, "0"), "/about": (2, "en"), "/about/team": (3, "0"), "/de/": (1, "1"), "/de/ueber-uns": (2, "de")})
    seen = [{path.removeprefix("probe.") for path in setup if path.startswith("probe.")} for setup in setups]
    assert set.union(*seen) - set.intersection(*seen) >= {"translatedPage", "rootline", "parents", "level", "siteAndLanguage", "request", "row"}


def test_equals_what_web_requests_compile_with_popular_extensions(real_site):
    real_site.write("config/sites/extensions/setup.typoscript", CONDITIONS)
    home, news = assert_equal_to_frontend(real_site, {"/magazine/": (8, "0"), "/magazine/news": (9, "0")})
    assert len(home) > 2_000 and "probe.layout" in news and "probe.layout" not in home


def test_page_tsconfig_equals_that_of_core(real_site):
    real_site.append(f"{SET}/page.tsconfig", CONDITIONS.replace("request && request.getPageArguments().getPageId() == 3", "false") + ODDITIES)
    real_site.write(f"{PACKAGE}/Configuration/page.tsconfig", "probe.global = 1\n")
    real_site.write(f"{PACKAGE}/included.tsconfig", "probe.included = 1\n")
    real_site.sql("UPDATE pages SET tsconfig_includes = 'EXT:site_package/included.tsconfig' WHERE uid = 2")
    real_site.forget_caches()
    server = real_site.serve()
    for uid in [0, 1, 2, 3, 5, 7, 9]:
        expected = flat(real_site.ask_typo3(f"return TYPO3\\CMS\\Backend\\Utility\\BackendUtility::getPagesTSconfig({uid});"))
        assert every_value(server, "page_tsconfig", pageId=uid) == expected, uid
    assert server.call("page_tsconfig", pageId=3, path="probe.included")["at"] == f"{PACKAGE}/included.tsconfig:1"
    assert server.call("page_tsconfig", pageId=3, path="TCEMAIN.clearCacheCmd")["at"] == "pages:3:TSconfig:1"


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_origins_lead_through_imports_copies_references_unsets_and_constants(site, newline):
    own = "config/sites/main/setup.typoscript"
    site.write(own, newline.join(["# a note", "/*", "*/", "page.30 = COA", "lib.copy < lib.greeting", "page.20 >", "lib.ref =< lib.greeting", "page.10 = COA", ""]))
    server = site.serve()
    assert server.call("typoscript", path="tt_content.acme_teaser.templateName")["at"] == site.line_of(TEASER, "templateName")

    overridden = server.call("typoscript", path="page.30")
    assert (overridden["value"], overridden["at"]) == ("COA", f"{own}:4")
    assert overridden["overrode"]["rows"] == [["TEXT", site.line_of(SETUP, "30 = TEXT")]]
    kept = server.call("typoscript", path="page.10")
    assert (kept["value"], kept["at"]) == ("< lib.greeting", site.line_of(SETUP, "10 =<")) and f"{own}:8 has no effect" in kept["via"]

    copied = server.call("typoscript", path="lib.copy.value")
    assert (copied["value"], copied["at"]) == ("Welcome", site.line_of(SETUP, "value = {$acme.greeting}"))
    assert f"{own}:5" in copied["via"] and "config/sites/main/settings.yaml:1" in copied["via"]

    referred = server.call("typoscript", path="lib.ref")
    assert referred["resolvesTo"] == "TEXT"
    assert {row["path"]: row["at"] for row in records(referred["values"])}["wrap"] == site.line_of(SETUP, "wrap = <p")

    removed = server.call("typoscript", path="page.20.table")
    assert not removed["found"] and f"{own}:6" in removed["message"]
    assert site.line_of(f"{SET}/constants.typoscript", "acme.footer") in server.call("typoscript", path="page.30.value")["via"]


def test_conditions_come_with_verdict_line_and_caveat(site, server):
    site.append(SETUP, '[frontend.user.isLoggedIn]\npage.30.value = Member\n[nonsense(]\npage.30.value = Never\n[END]\n')
    for uid, holds in [(1, False), (2, True)]:
        about, member, broken = records(server.call("typoscript", pageId=uid, path="page.30.value")["conditions"])
        assert (about["holds"], about["at"], about["note"]) == (holds, site.line_of(SETUP, '"uid") == 2'), "")
        assert "visitor" in member["note"] and "Cannot be parsed" in broken["note"]
    assert site.logged() == ("", [])


def test_files_and_rows_that_change_show_in_the_next_answer(site, server):
    def value(tool="typoscript", **arguments):
        return server.call(tool, pageId=3, path="probe", **arguments).get("value")

    assert value() is None
    uid = site.insert("sys_template", pid=2, config="probe = row")
    assert value() == "row"
    site.write("public/fileadmin/extra.typoscript", "probe = one")
    site.sql("UPDATE sys_template SET config = ? WHERE uid = ?", "@import 'fileadmin/extra.typoscript'\n[page['subtitle'] == 'x']\nprobe = subtitle\n[END]", uid)
    assert value() == "one"
    site.write("public/fileadmin/extra.typoscript", "probe = two")
    assert value() == "two"
    site.sql("UPDATE pages SET subtitle = 'x' WHERE uid = 3")
    assert value() == "subtitle"
    site.sql("UPDATE pages SET pid = 1 WHERE uid = 3")
    assert value() is None
    site.append(SETUP, "probe = file\n")
    assert value() == "file"

    assert value("page_tsconfig") is None
    site.sql("UPDATE pages SET TSconfig = 'probe = parent' WHERE uid = 1")
    assert value("page_tsconfig") == "parent"
    site.append(f"{SET}/page.tsconfig", "probe.set = 1\n")
    assert column(server.call("page_tsconfig", pageId=3, path="probe")["values"], "path") == ["set"]


def test_line_numbers_kept_from_an_earlier_boot_follow_the_text(site, server):
    site.append(SETUP, "probe = one\n")
    for file, before in [(SETUP, ""), (TEASER, "\n"), (SETUP, "# Moved\n\n"), (TEASER, "\n")]:
        site.write(file, before + site.read(file))
        assert server.call("typoscript", pageId=1, path="probe")["at"] == site.line_of(SETUP, "probe = one")
    [kept] = site.root.glob("var/devmcp/*/typoscript-lines.json")
    kept.write_text(kept.read_text()[:-9])
    site.append(TEASER, "\n")
    assert server.call("typoscript", pageId=1, path="probe")["at"] == site.line_of(SETUP, "probe = one")


def test_misses_and_secrets(site, server):
    site.append("config/sites/main/settings.yaml", "acme.newsletter.apiKey: marker-of-a-setting\n")
    site.append(SETUP, "lib.leak = key: {$acme.newsletter.apiKey}\nlib.password = marker-of-a-key\nlib.copied < lib.password\n")
    assert "marker-of" not in json.dumps(server.pages("typoscript", path="lib") + server.pages("typoscript", section="constants", search="acme") + server.pages("site_sets", site="main"))
    miss = server.call("typoscript", search="marker-of")
    assert not miss["found"] and miss["site"] == "main"
    site.append(SETUP, '[nope("{$acme.newsletter.apiKey}")]\nlib.leak = no\n[{$acme.newsletter.apiKey} == 1]\nlib.leak = bare\n[END]\n')
    shown = json.dumps([server.call("typoscript", path="lib.leak"), server.call("project_check", checks=["typoscript"])])
    assert "Cannot be parsed" in shown and "nope" in shown and "marker" not in shown
    assert server.call("typoscript", path="lib.greting")["nearest"][0] == "greeting"
    assert not any(server.call(tool, pageId=999)["found"] for tool in ["typoscript", "page_tsconfig", "content_elements"])
    assert server.call("typoscript", language="fr")["nearest"] == ["0 (English)", "1 (Deutsch)"]
    assert "hidden" in server.call("typoscript", pageId=5, path="page")["note"]


def test_the_template_paths_come_in_one_small_answer(real_site):
    result = real_site.serve().result("typoscript", pageId=8, path="lib.contentElement.templateRootPaths")
    rows = records(result["structuredContent"]["values"])
    assert rows and all(".typoscript:" in row["at"] for row in rows) and "more" not in result["structuredContent"]
    assert size(result["text"]) < 2_000 and size(result["structuredContent"]) < 2_000
