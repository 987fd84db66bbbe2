"""form_describe names the right that a record's own values need."""

from harness.backend import add_editor


def test_a_denied_form_names_the_missing_right(site):
    uid = add_editor(site, allowed_languages="0")
    ((group,),) = site.sql("SELECT usergroup FROM be_users WHERE uid = ?", uid)
    server = site.serve()
    for change, right in [("CType = 'html'", "explicit_allowdeny"), ("sys_language_uid = 1", "allowed_languages")]:
        site.sql(f"UPDATE tt_content SET {change} WHERE uid = 3")
        assert server.call("form_describe", table="tt_content", uid=3, user="editor")["denied"]["at"] == f"be_groups:{group}:{right}"
