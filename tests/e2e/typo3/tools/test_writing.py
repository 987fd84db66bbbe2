"""records_write."""

import pytest

from harness.backend import add_editor
from harness.client import records
from harness.site import PACKAGE

WRITE = {"DEV_MCP_ALLOW_WRITE": "1"}
TABLES = ["pages", "tt_content", "sys_history", "sys_refindex", "sys_log", "be_users"]


def flexform(**values):
    return {"data": {"sDEF": {"lDEF": {f"settings.{name}": {"vDEF": value} for name, value in values.items()}}}}


def dump(site):
    return [site.sql(f"SELECT * FROM {table} ORDER BY 1") for table in TABLES]


def test_it_exists_only_when_writing_is_allowed(site):
    assert "records_write" not in site.serve().tools()
    assert site.serve(env=WRITE).tools()["records_write"]["annotations"]["readOnlyHint"] is False


def test_a_cached_page_shows_the_change_but_not_that_of_a_dry_run(site):
    server = site.serve(env=WRITE)
    data = {
        "tt_content": {"3": {"header": " Who we were "}, "NEWb": {"pid": "NEWa", "CType": "acme_teaser", "bodytext": "Fresh", "pi_flexform": flexform(columns=2)}},
        "pages": {"NEWa": {"pid": -2, "title": "New Ideas", "hidden": False}},
    }
    with site.web_server() as fetch:
        assert "Who we are" in fetch("/about")[1]
        before = dump(site), site.sql("SELECT identifier FROM cache_pages")
        dry = server.call("records_write", data=data, dryRun=True)
        assert (dump(site), site.sql("SELECT identifier FROM cache_pages")) == before and before[1]
        answer = server.call("records_write", data=data)
        assert dry == answer | {"dryRun": True}
        assert "Who we were" in fetch("/about")[1] and "Fresh" in fetch("/new-ideas")[1]
    page = site.sql("SELECT uid FROM pages WHERE slug = '/new-ideas'")[0][0]
    assert {"table": "pages", "from": "NEWa", "uid": page} in records(answer["created"])
    stored = [row["values"] for row in records(answer["stored"])]
    assert stored[0] == {"header": site.sql("SELECT header FROM tt_content WHERE uid = 3")[0][0]} and stored[1]["pi_flexform"] == {"settings.columns": "2"}
    answer = server.call("records_write", commands={"tt_content": {"3": {"localize": 1}, "2": {"move": page}, "1": {"delete": 1}}})
    assert site.sql("SELECT uid FROM tt_content WHERE l18n_parent = 3") == [(records(answer["created"])[0]["uid"],)]
    assert site.sql("SELECT pid, deleted FROM tt_content WHERE uid < 3 ORDER BY uid") == [(1, 1), (page, 0)]


def test_inline_children(real_site):
    data = {
        "tx_news_domain_model_news": {"1": {"related_links": ["NEW1", "NEW2"]}},
        "tx_news_domain_model_link": {"NEW1": {"pid": 9, "uri": "https://one.example"}, "NEW2": {"pid": 9, "uri": "https://two.example"}},
    }
    real_site.keep(real_site.database)
    (server := real_site.serve(env=WRITE)).call("records_write", data=data)
    assert real_site.sql("SELECT parent, uri FROM tx_news_domain_model_link ORDER BY sorting") == [(1, "https://one.example"), (1, "https://two.example")]
    (one,), (two,) = real_site.sql("SELECT uid FROM tx_news_domain_model_link ORDER BY sorting")
    data = {"tx_news_domain_model_news": {"1": {"related_links": [one]}}}
    assert f"{two} would stay attached" in server.error("records_write", data=data)
    server.call("records_write", data=data, commands={"tx_news_domain_model_link": {str(two): {"delete": 1}}})


def test_what_datahandler_would_drop_is_refused(site):
    add_editor(site)
    before = dump(site)
    admin, editor = site.serve(env=WRITE), site.serve(command=["vendor/bin/devmcp", "serve", "--user=editor"], env=WRITE)
    for server, table, record, fields, cause in [
        (admin, "tt_contents", "3", {"header": "x"}, "Did you mean tt_content?"), (admin, "tt_content", "3", {"heder": "x"}, "Did you mean header?"),
        (admin, "tt_content", "99", {"header": "x"}, "no such record"), (admin, "tt_content", "NEW_1", {"pid": 2}, "underscore"),
        (admin, "tt_content", "NEW1", {"header": "x"}, "needs a pid"), (admin, "tt_content", "NEW1", {"pid": "NEW2"}, "come earlier"),
        (admin, "tt_content", "3", {"pid": 1}, '"move"'), (admin, "tt_content", "3", {"header": "x" * 300}, "cut after 255"),
        (admin, "tt_content", "1", {"tx_acme_tone": "shrill"}, "calm, loud"), (admin, "tt_content", "1", {"bodytext": ""}, "required"),
        (admin, "pages", "NEW1", {"pid": 1}, "title: It is required"), (admin, "pages", "3", {"shortcut": "99"}, "no record 99"),
        (admin, "pages", "3", {"author_email": "nobody"}, "nobody"), (admin, "pages", "3", {"lastUpdated": "some day"}, "lastUpdated"),
        (admin, "tt_content", "1", {"pi_flexform": flexform(colums=1)}, "Did you mean settings.columns?"),
        (admin, "tt_content", "1", {"pi_flexform": {"settings.columns": 1}}, "vDEF"),
        (editor, "tt_content", "3", {"starttime": 5}, "may not edit"), (editor, "tt_content", "3", {"CType": "html"}, "may not use"),
        (admin, "tt_content", "3", {"hidden": 2}, "from 0 to 1"), (admin, "tt_content", "3", {"hidden": "true"}, "from 0 to 1"),
        (admin, "tt_content", "3", {"imagewidth": 1.5}, "whole"), (admin, "tt_content", "3", {"endtime": "2200-01-01T00:00:00Z"}, "range"),
        (editor, "be_users", "1", {"admin": 0}, "may not modify"),
    ]:
        assert cause in (error := server.error("records_write", data={table: {record: fields}})) and error.startswith("Nothing was written"), fields
    assert "There are: move" in admin.error("records_write", commands={"pages": {"3": {"remove": 1}}})
    assert dump(site) == before
    editor.call("records_write", data={"tt_content": {"3": {"header": "Mine"}}})
    assert site.sql("SELECT userid FROM sys_history") == site.sql("SELECT uid FROM be_users WHERE username = 'editor'")


def test_it_takes_and_refuses_what_the_edit_form_does(site):
    site.write(f"{PACKAGE}/Configuration/page.tsconfig", "TCEFORM.tt_content {\n tx_acme_tone.addItems.shrill = Shrill\n CType.keepItems = text\n header.disabled = 1\n}\n")
    add_editor(site, tables_modify="pages,tt_content,sys_file_reference")
    admin, editor = site.serve(env=WRITE), site.serve(command=["vendor/bin/devmcp", "serve", "--user=editor"], env=WRITE)
    admin.call("records_write", data={"pages": {"NEW1": {"pid": 2, "title": "T"}}, "tt_content": {"NEW2": {"pid": "NEW1", "CType": "text", "tx_acme_tone": "shrill"}}})
    assert site.sql("SELECT count(*) FROM tt_content WHERE tx_acme_tone = 'shrill'") == [(1,)]
    assert "may not edit" in editor.error("records_write", data={"tt_content": {"3": {"header": "x"}}})
    assert "may not use" in editor.error("records_write", data={"tt_content": {"3": {"CType": "acme_teaser"}}})
    assert "parent's field" in editor.error("records_write", data={"sys_file_reference": {"NEW1": {"pid": 2, "tablenames": "tt_content", "uid_foreign": 1}}})

    translation = str(site.sql("SELECT uid FROM pages WHERE l10n_parent > 0")[0][0])
    assert "from its original" in admin.error("records_write", data={"pages": {translation: {"layout": "2"}}})
    assert "l10n_state" in admin.error("records_write", data={"pages": {translation: {"author": "Own"}}})
    admin.call("records_write", data={"pages": {translation: {"author": "Own", "l10n_state": {"author": "custom"}}}})
    assert site.sql("SELECT uid FROM pages WHERE author = 'Own'") == [(int(translation),)]
    assert admin.call("records_write", commands={"tt_content": {"3": {"copy": 1}}, "pages": {"2": {"delete": 1}}})["created"]["rows"]


def test_an_editor_neither_writes_nor_sees_an_excluded_flexform_field(site):
    xml = next((site.root / PACKAGE).rglob("FlexForms/*.xml")).relative_to(site.root)
    site.replace(xml, "<settings.columns>", "<remark><exclude>1</exclude><config><type>input</type></config></remark><settings.columns>")
    remark = {"tt_content": {"3": {"CType": "acme_teaser", "pi_flexform": {"data": {"sDEF": {"lDEF": {"remark": {"vDEF": "Hush"}}}}}}}}
    add_editor(site)
    add_editor(site, "trusted", non_exclude_fields="tt_content:pi_flexform;acme_teaser;sDEF;remark")
    editor, trusted = (site.serve(command=["vendor/bin/devmcp", "serve", f"--user={name}"], env=WRITE) for name in ["editor", "trusted"])
    assert "sDEF/remark: This user may not" in editor.error("records_write", data=remark)
    assert "Hush" in str(trusted.call("records_write", data=remark))
    assert "Hush" not in str(editor.call("records_write", data={"tt_content": {"3": {"pi_flexform": flexform(columns=2)}}}))


def test_in_a_workspace_the_live_record_stays(real_site):
    workspace = real_site.insert("sys_workspace", pid=0, title="Draft")
    real_site.sql("UPDATE be_users SET workspace_id = ?", workspace)
    answer = real_site.serve(command=["vendor/bin/devmcp", "serve", "--user=admin"], env=WRITE).call("records_write", data={"tt_content": {"3": {"header": "Draft"}}})
    assert answer["workspace"] == workspace and records(answer["stored"])[0]["values"] == {"header": "Draft"}
    assert real_site.sql("SELECT header, t3ver_wsid FROM tt_content WHERE 3 IN (uid, t3ver_oid) ORDER BY uid") == [("Who we are", 0), ("Draft", workspace)]
    server = real_site.serve(command=["vendor/bin/devmcp", "serve", "--user=admin"], env=WRITE)
    server.call("records_write", data={"tt_content": {"3": {"CType": "acme_teaser"}}, "pages": {"2": {"title": "Unpublished"}}})
    server.call("records_write", data={"tt_content": {"3": {"pi_flexform": flexform(columns=2)}}})
    add_editor(real_site, allowed_languages="0")
    editor = real_site.serve(command=["vendor/bin/devmcp", "serve", "--user=editor"])
    assert editor.call("page_describe", pageId=real_site.sql("SELECT uid FROM pages WHERE title = 'Unpublished'")[0][0])["found"] is False
    assert editor.call("page_describe", pageId=2)["content"]["rows"] and "content" not in editor.call("page_describe", pageId=2, language="1")


@pytest.mark.parametrize("kind", ["sqlite", "mariadb", "postgresql"])
def test_a_failed_batch_leaves_no_row_behind(site, sites_on_servers, kind):
    site = site if kind == "sqlite" else sites_on_servers(kind, site.major)
    try:
        # On MariaDB a flush is a TRUNCATE, which would commit.
        site.write(f"{PACKAGE}/Configuration/page.tsconfig", "TCEMAIN.clearCacheCmd = pages\n")
        before, server = dump(site), site.serve(env=WRITE)
        data = {"pages": {"NEW1": {"pid": 1, "title": "Half"}}, "tt_content": {"NEW2": {"pid": "NEW1", "CType": "text"}}}
        # Only DataHandler finds that a page cannot go below itself, after it has written the rest.
        assert "Nothing was written" in server.error("records_write", data=data, commands={"pages": {"2": {"move": 3}}})
        assert server.call("records_write", data=data, dryRun=True)["created"]["rows"] and dump(site) == before
    finally:
        site.reset()
