from harness.client import column, records
from harness.site import PACKAGE

OVERRIDE = f"{PACKAGE}/Configuration/TCA/Overrides/tt_content.php"


def test_every_table_and_type_is_described_as_typo3_has_it(site, server):
    tca = site.ask_typo3("return array_map(fn ($t) => [array_keys($t['columns']), array_map('strval', array_keys($t['types']))], $GLOBALS['TCA']);")
    assert "sys_file_reference" in tca
    for table, (fields, types) in tca.items():
        assert [row["field"] for row in server.all_records("tca_schema", "fields", table=table)] == fields
        assert [row["type"] for row in server.all_records("tca_schema", "types", table=table)] == types
        for name in types:
            assert server.call("tca_schema", table=table, type=name)["found"]


def test_a_type_has_its_form_and_a_field_its_configuration(server):
    fields = {row["field"]: row for row in records(server.call("tca_schema", table="tt_content", type="acme_teaser")["fields"])}
    assert list(fields)[:6] == ["CType", "colPos", "header", "tx_acme_tone", "bodytext", "pi_flexform"]
    assert (fields["CType"]["palette"], fields["pi_flexform"]["tab"], fields["bodytext"]["details"]) == ("general", "Options", "required")
    tone = server.call("tca_schema", table="tt_content", field="tx_acme_tone")
    assert tone["items"]["rows"] == [["calm", "Calm"], ["loud", "1"]] and tone["shownInTypes"] == ["acme_teaser"]
    assert server.call("tca_schema", table="tt_content", type="acme_teaser", field="bodytext")["config"]["required"] is True
    assert "required" not in server.call("tca_schema", table="tt_content", field="bodytext")["config"]
    relations = {row["field"]: row["details"] for row in server.all_records("tca_schema", "fields", table="tt_content")}
    assert relations["categories"] == "-> sys_category via sys_category_record_mm"
    assert "Image" in column(server.call("tca_schema", table="sys_file_reference")["types"], "label")


def test_a_miss_offers_the_nearest_names(server):
    for arguments, nearest in [({"table": "tt_contnet"}, "tt_content"), ({"table": "pages", "field": "titel"}, "title"), ({"table": "tt_content", "type": "teaser"}, "acme_teaser")]:
        miss = server.call("tca_schema", **arguments)
        assert (miss["found"], miss["nearest"][0], miss["fields"]["rows"]) == (False, nearest, [])
    assert server.call("tca_schema", table="TT_Content", field="ctype")["field"] == "CType"
    assert '"table"' in server.error("tca_schema", field="title")


def test_fields_and_types_name_who_added_and_changed_them(site):
    later = f"{PACKAGE}/Configuration/TCA/Overrides/zz.php"
    site.write(later, "<?php\nfunction only_once() {}\n$GLOBALS['TCA']['tt_content']['columns']['header']['config']['max'] = 9;")
    site.add_class("Late", """#[AsEventListener] final class Late { public function __invoke(\\TYPO3\\CMS\\Core\\Configuration\\Event\\AfterTcaCompilationEvent $event) {
        $tca = $event->getTca(); $tca['tt_content']['columns']['header']['label'] = 'Late'; $event->setTca($tca); } }""")
    server = site.serve()

    def history(**arguments):
        return [(row["change"], row["extension"], row["at"]) for row in records(server.call("tca_schema", table="tt_content", **arguments)["history"])]

    assert history(field="tx_acme_tone") == [("added", "site_package", site.line_of(OVERRIDE, "'tx_acme_tone' =>"))]
    assert history(type="acme_teaser")[0][:2] == ("added", "site_package")
    header = history(field="header")
    assert header[0][:2] == ("added", "frontend")
    assert header[-2:] == [("changed", "site_package", f"{later}:3"), ("changed", "site_package", f"{PACKAGE}/Classes/Late.php:5")]
    assert history(field="hidden")[0] == ("added", "core", "core, from ctrl")
    assert [row["field"] for row in server.all_records("tca_schema", "fields", table="tt_content") if row["addedBy"] == "site_package"] == ["tx_acme_tone"]


def test_500_tables_are_paged_and_each_comes_once(site):
    site.write(f"{PACKAGE}/Configuration/TCA/Overrides/many.php", """<?php for ($n = 0; $n < 500; $n++)
        $GLOBALS['TCA']["tx_acme_table_$n"] = ['ctrl' => ['title' => "Table $n", 'label' => 'uid'], 'columns' => [], 'types' => [['showitem' => '']]];""")
    server = site.serve()
    for tool in ["tca_schema", "database_schema"]:
        first = server.call(tool)
        names = [row["table"] for row in server.all_records(tool, "tables")]
        assert len(first["tables"]["rows"]) + first["more"]["omitted"] == len(names) == len(set(names))
        assert {f"tx_acme_table_{n}" for n in range(500)} <= set(names)
