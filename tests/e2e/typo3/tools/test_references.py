"""What the lookups say of icons, labels, tasks and changes where the plain answer would mislead."""

from harness.client import column, records
from harness.site import PACKAGE


def test_an_icon_that_throws_when_it_is_drawn_is_not_valid(site):
    path = f"{PACKAGE}/Configuration/Icons.php"
    site.write(path, "<?php return [\n'acme-bare' => ['provider' => TYPO3\\CMS\\Core\\Imaging\\IconProvider\\SvgIconProvider::class]];")
    site.forget_caches()
    assert site.ask_typo3("""try { return $container->get(TYPO3\\CMS\\Core\\Imaging\\IconFactory::class)->getIcon('acme-bare')->render(); }
        catch (InvalidArgumentException $error) { return $error->getCode(); }""") == 1460976566
    answer = site.serve().call("icon_lookup", identifiers=["acme-bare", "actions-open"])
    bare, sound = records(answer["matches"])
    assert not answer["found"] and "no source" in bare["fault"] and bare["at"] == f"{path}:2" and not sound["fault"]


def test_an_overridden_label_is_shown_at_the_overriding_file(site):
    folder = "Resources/Private/Language"
    unit = '<xliff version="1.2"><file source-language="en" %s><body>\n<trans-unit id="tone"><source>Voice</source>%s</trans-unit></body></file></xliff>'
    site.write(f"{PACKAGE}/{folder}/Overrides/mine.xlf", unit % ("", ""))
    site.write(f"{PACKAGE}/{folder}/Overrides/de.mine.xlf", unit % ('target-language="de"', "<target>Stimme</target>"))
    option = "['SYS']['locallangXMLOverride']" if site.major == 13 else "['LANG']['resourceOverrides']"
    original = f"EXT:site_package/{folder}/locallang.xlf"
    site.append(f"{PACKAGE}/ext_localconf.php", f"$GLOBALS['TYPO3_CONF_VARS']{option}['{original}'][] = 'EXT:site_package/{folder}/Overrides/mine.xlf';")
    site.forget_caches()
    in_typo3 = site.ask_typo3(f"""return array_map(fn ($language) => $container->get(TYPO3\\CMS\\Core\\Localization\\LanguageServiceFactory::class)
        ->create($language)->sL('LLL:{original}:tone'), ['default', 'de']);""")
    tone, calm = records(site.serve().call("label_lookup", keys=[f"LLL:{original}:tone", f"LLL:{original}:tone.calm"], language="de")["matches"])
    assert [tone["text"], tone["translation"]] == in_typo3 == ["Voice", "Stimme"]
    assert (tone["at"], calm["at"]) == (f"{PACKAGE}/{folder}/Overrides/mine.xlf:2", site.line_of(f"{PACKAGE}/{folder}/locallang.xlf", "tone.calm"))


def test_a_task_that_shares_only_common_words_with_a_guide_is_a_miss(server):
    for task in ["page is slow", "the site is slow", "backend login fails", "database is too big", "user cannot upload a file", "images are not scaled on the page"]:
        assert not server.call("task_guide", task=task)["found"], task
    for task, guide in {"add a CType": "content element", "my module does not appear": "backend module", "404 on the detail page": "route enhancer"}.items():
        assert guide in server.call("task_guide", task=task)["guide"], task


def test_everyday_words_find_an_icon(server):
    for words, icon in {"recycle bin": "delete", "trash can": "delete", "scissors": "cut", "sign out": "logout", "megaphone": "bullhorn", "dark mode": "moon"}.items():
        assert f"actions-{icon}" in column(server.call("icon_lookup", query=words)["matches"], "identifier")[:3], words


def test_the_removal_of_a_name_comes_before_an_entry_that_recommends_it(site, server):
    answer = server.call("search_changelog", query="concatenateCss")
    files = column(answer["entries"], "file")
    assert files[0].startswith("14.0/Breaking-108055-Removed") == (site.major == 14), files
    assert [row["file"] for row in server.all_records("search_changelog", "entries", query="concatenateCss", limit=1)] == files
    assert "Deprecation-100053" in column(server.call("search_changelog", query="GeneralUtility::_GP")["entries"], "file")[0]
