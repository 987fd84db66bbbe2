"""A displayCond with nested AND and OR, in each tool that shows one."""

from harness.client import records
from harness.site import PACKAGE

FLEXFORM = f"{PACKAGE}/Configuration/FlexForms/Teaser.xml"
NESTED = """<settings.gap>
    <displayCond><AND>
        <numIndex index="0">FIELD:settings.columns:>:1</numIndex>
        <OR><numIndex index="0">HIDE_FOR_NON_ADMINS</numIndex><numIndex index="1">FIELD:parentRec.header:REQ:true</numIndex></OR>
    </AND></displayCond>
    <config><type>input</type></config>
</settings.gap>"""


def test_a_nested_condition_is_written_out(site):
    site.replace(FLEXFORM, "<settings.columns>", NESTED + "<settings.columns>")
    site.write(f"{PACKAGE}/Configuration/TCA/Overrides/zz_nested.php", """<?php $GLOBALS['TCA']['tt_content']['columns']['bodytext']['displayCond']
        = ['OR' => ['FIELD:header:=:Other', 'AND' => ['FIELD:hidden:=:1', 'FIELD:uid:>:0']]];""")
    server = site.serve()

    gap = records(server.call("flexform_schema", type="acme_teaser")["fields"])[0]
    assert gap["details"] == "if FIELD:settings.columns:>:1 AND (HIDE_FOR_NON_ADMINS OR FIELD:parentRec.header:REQ:true)"
    assert f"{FLEXFORM}:{gap['line']}" == site.line_of(FLEXFORM, "<settings.gap>")
    condition = server.call("tca_schema", table="tt_content", field="bodytext")["column"]["displayCond"]
    assert condition == {"OR": {"0": "FIELD:header:=:Other", "AND": ["FIELD:hidden:=:1", "FIELD:uid:>:0"]}}
    (missing,) = records(server.call("form_describe", table="tt_content", uid=1, field="bodytext")["missing"])
    assert missing["reason"] == "This does not hold: FIELD:header:=:Other OR (FIELD:hidden:=:1 AND FIELD:uid:>:0)"
