import json

from harness.client import column, records
from harness.site import PACKAGE, SET

FLEXFORM = f"{PACKAGE}/Configuration/FlexForms/Teaser.xml"
TEMPLATES = f"{PACKAGE}/Resources/Private/Templates/Content"
TEASER = f"{PACKAGE}/Configuration/TypoScript/teaser.typoscript"


def test_content_types_have_their_owners(real_site):
    server = real_site.serve()
    types = server.all_records("content_elements", "types")
    assert [row["type"] for row in types] == real_site.ask_typo3("return array_column($GLOBALS['TCA']['tt_content']['columns']['CType']['config']['items'], 'value');")
    owners = {row["type"]: row["extension"] for row in types}
    assert [owners[each] for each in ["acme_teaser", "news_pi1", "accordion", "acme_columns"]] == ["site_package", "news", "bootstrap_package", "blocks_package"]


def test_types_that_tsconfig_removes(site, server):
    tsconfig = f"{SET}/page.tsconfig"
    assert server.call("content_elements")["removed"]["rows"] == [["bullets", f"removeItems at {tsconfig}:1"]]
    assert server.call("content_elements", pageId=2)["removed"]["rows"] == [["bullets", f"removeItems at {tsconfig}:1"], ["table", f"removeItems at {site.line_of(tsconfig, 'addToList')}"]]
    site.sql("UPDATE pages SET TSconfig = 'TCEFORM.tt_content.CType.keepItems = text' WHERE uid = 3")
    assert server.call("content_elements", pageId=3, type="acme_teaser")["removed"]["rows"] == [["acme_teaser", "keepItems at pages:3:TSconfig:1"]]
    assert "removed" not in server.call("content_elements", pageId=3, type="text")


def test_the_winning_template_is_the_one_that_the_frontend_renders(site, server):
    teaser = server.call("content_elements", type="acme_teaser")
    assert teaser["templates"]["rows"] == [["Teaser", "wins", f"{TEMPLATES}/Teaser.html", "100", f"{TEASER}:1"]]
    assert teaser["flexForm"]["file"] == FLEXFORM and "tx_acme_tone" in column(teaser["fields"], "field")

    site.append(TEASER, "lib.contentElement.templateRootPaths.20 = EXT:site_package/Resources/Private/Early/\n")
    site.write(f"{PACKAGE}/Resources/Private/Early/Text.html", "early")
    site.write(f"{TEMPLATES}/Text.html", "the late template")
    rows = records(server.call("content_elements", type="text")["templates"])
    assert [(row["status"], row["rootPath"]) for row in rows] == [("wins", "100"), ("shadowed", "20"), ("shadowed", "0")]
    site.forget_caches()
    with site.web_server() as fetch:
        assert site.read(rows[0]["file"]) in fetch("/about")[1]

    site.replace(TEASER, "= Teaser", "= Taeser")
    assert column(server.call("content_elements", type="acme_teaser")["templates"], "status") == ["missing in every root path"]
    site.replace(f"{SET}/setup.typoscript", "@import", "#")
    assert server.call("content_elements", type="acme_teaser")["rendering"].startswith("None")


def test_the_templates_of_a_plugins_actions(real_site):
    real_site.write("config/sites/extensions/setup.typoscript", "plugin.tx_news.view.templateRootPaths.50 = EXT:site_package/Resources/Private/News/\n")
    real_site.write(f"{PACKAGE}/Resources/Private/News/News/List.html", "own")
    rows = [row for row in real_site.serve().all_records("content_elements", "templates", type="news_pi1", pageId=9) if row["for"] == "News/List"]
    assert (rows[0]["status"], rows[0]["file"]) == ("wins", f"{PACKAGE}/Resources/Private/News/News/List.html")
    assert rows[-1]["status"] == "shadowed" and rows[-1]["file"].startswith("vendor/georgringer/news/Resources/Private/Templates/News/List.")


def test_list_type_plugins(site, server):
    if site.major > 13:
        assert "plugins" not in server.call("content_elements")
        return
    site.write(f"{PACKAGE}/Configuration/TCA/Overrides/zz.php", """<?php use TYPO3\\CMS\\Core\\Utility\\ExtensionManagementUtility as Utility;
        Utility::addPlugin(['label' => 'Old', 'value' => 'acme_old'], 'list_type', 'site_package');
        Utility::addPiFlexFormValue('acme_old', 'FILE:EXT:site_package/Configuration/FlexForms/Teaser.xml');""")
    assert {"type": "acme_old", "extension": "site_package"}.items() <= records(server.call("content_elements")["plugins"])[0].items()
    assert server.call("content_elements", type="acme_old")["flexForm"]["file"] == server.call("flexform_schema", type="acme_old")["file"] == FLEXFORM
    assert server.call("flexform_schema", record={"CType": "list", "list_type": "acme_old"})["file"] == FLEXFORM


def test_flexform_fields_and_stored_values(site, server):
    assert server.call("flexform_schema")["types"]["rows"] == [["acme_teaser", FLEXFORM]]
    fields = {row["field"]: row for row in records(server.call("flexform_schema", type="acme_teaser")["fields"])}
    assert [(name, row["sheet"], row["type"]) for name, row in fields.items()] == [
        ("settings.columns", "sDEF", "select/selectSingle"), ("settings.links", "links", "section"), ("settings.links/link/target", "links", "link")]
    assert fields["settings.columns"]["items"] == "'1' One, '2' Two"
    assert f"{FLEXFORM}:{fields['settings.links/link/target']['line']}" == site.line_of(FLEXFORM, "<target>")

    section = '<sheet index="links"><language index="lDEF"><field index="settings.links"><el index="el"><field index="a1"><value index="link"><el>' \
        '<field index="target"><value index="vDEF">t3://page?uid=2</value></field><field index="apiKey"><value index="vDEF">marker</value></field>' \
        '</el></value></field></el></field></language></sheet></data>'
    site.sql("UPDATE tt_content SET pi_flexform = REPLACE(pi_flexform, '</data>', ?) WHERE uid = 1", section)
    site.write(FLEXFORM, site.read(FLEXFORM).replace("settings.columns", "settings.columnCount"))
    stored = server.call("flexform_schema", uid=1)
    assert stored["values"]["rows"] == [["links", "settings.links/a1/link/target", "t3://page?uid=2"]]
    assert [row[:3] for row in stored["orphans"]["rows"]] == [["sDEF", "settings.columns", "2"], ["links", "settings.links/a1/link/apiKey", "***MASKED***"]]
    assert column(stored["orphans"], "nearest")[0] == "settings.columnCount"

    assert "default" in server.call("flexform_schema", type="text")["note"]
    assert not server.call("flexform_schema", uid=999)["found"] and not server.call("flexform_schema", table="pages")["found"]
    site.write(FLEXFORM, "<T3DataStructure>\n<ROOT></T3DataStructure>")
    assert f"{FLEXFORM}:2" in server.error("flexform_schema", type="acme_teaser")


def test_content_blocks_are_offered_only_where_installed_and_name_real_columns(server, real_site):
    assert "content_blocks" not in server.tools()
    server = real_site.serve()
    assert column(server.call("content_blocks")["blocks"], "name") == ["acme/quote"]
    fields = records(server.call("content_blocks", typeName="acme_quote")["fields"])
    assert [row["field"] for row in fields] == ["header", "author", "sources", "sources.title"] and fields[1]["column"] == "acme_quote_author"
    for row in fields:
        assert (row["column"],) in real_site.sql("SELECT name FROM pragma_table_info(?)", row["table"])
    assert server.call("content_blocks", name="acme/qoute")["nearest"] == ["acme/quote"]


def test_viewhelpers(real_site):
    server = real_site.serve()
    for name, expected in real_site.ask_typo3("""
        $resolver = $container->get(TYPO3\\CMS\\Fluid\\Core\\Rendering\\RenderingContextFactory::class)->create()->getViewHelperResolver();
        $resolver->addNamespace('n', 'GeorgRinger\\News\\ViewHelpers');
        foreach (['f:link.page', 'f:render', 'f:for', 'f:image', 'n:link', 'bk2k:frame'] as $name) {
            $instance = $resolver->createViewHelperInstance(...explode(':', $name));
            $describe = fn($each) => [$each->getName(), $each->getType(), $each->isRequired(), $each->getDefaultValue()];
            $found[$name] = [$instance::class, array_map($describe, array_values($resolver->getArgumentDefinitionsForViewHelper($instance)))];
        }
        return $found;""").items():
        rows = server.all_records("viewhelper_lookup", "arguments", name=name)
        ours = [[row["name"], row["type"], bool(row.get("required")), json.loads(row.get("default") or "null")] for row in rows]
        assert [server.call("viewhelper_lookup", name=name)["class"], ours] == expected
    assert server.call("viewhelper_lookup", name="f:render")["overrides"] == ["TYPO3Fluid\\Fluid\\ViewHelpers\\RenderViewHelper"]
    for spelling in ["<f:link.page>", "link.page", "F:Link.Page", "\\TYPO3\\CMS\\Fluid\\ViewHelpers\\Link\\PageViewHelper"]:
        assert server.call("viewhelper_lookup", name=spelling)["name"] == "f:link.page"
    assert server.call("viewhelper_lookup", name="news:metaTag")["xmlns"] == 'xmlns:n="http://typo3.org/ns/GeorgRinger/News/ViewHelpers"'
    assert server.call("viewhelper_lookup", name="f:link.pgae")["nearest"][0] == "f:link.page"
    assert "n:link" in column(server.call("viewhelper_lookup", namespace="http://typo3.org/ns/GeorgRinger/News/ViewHelpers")["viewHelpers"], "name")
