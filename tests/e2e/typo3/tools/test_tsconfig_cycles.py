"""Import cycles in the TSconfig that core compiles for itself."""

from harness.client import records
from harness.site import PACKAGE, SERVE, SET


def test_a_cycle_in_page_tsconfig_is_named_where_a_backend_layout_is_needed(site, server):
    site.append(f"{SET}/page.tsconfig", "@import './page.tsconfig'\n")
    site.sql("UPDATE pages SET backend_layout = 'pagets__any' WHERE uid = 2")
    line = site.line_of(f"{SET}/page.tsconfig", "@import")
    found = records(server.call("project_check")["findings"])
    assert ("typoscript-import-cycle", line) in {(row["code"], f"{row['file']}:{row['line']}") for row in found}
    assert f"{line}: This import leads back" in server.error("page_describe", pageId=2)


def test_a_cycle_in_user_tsconfig_is_named_when_the_user_is_loaded(site):
    file = f"{PACKAGE}/Configuration/user.tsconfig"
    site.write(file, "@import 'EXT:site_package/Configuration/user.tsconfig'\n")
    assert f"{file}:1: This import leads back" in site.serve([*SERVE, "--user=admin"]).error("page_tsconfig")
