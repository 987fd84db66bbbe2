"""Describes all that a site with popular extensions has. The client checks each answer's budget and schema."""

import pytest

from harness.client import size


@pytest.fixture
def swept(real_site):
    before = real_site.logged()
    yield real_site.serve(env={"TYPO3_CONTEXT": "Development", "DEV_MCP_ALLOW_WRITE": "1", "DEV_MCP_FEEDBACK_DIR": "var/feedback"})
    assert real_site.logged() == before


def names(server, tool, field, key, /, **arguments):
    found = [row[key] for row in server.all_records(tool, field, **arguments)]
    assert len(found) == len(set(found)), "paging repeated an item"
    return found


def describe(server, tool, **arguments):
    pages = server.pages(tool, **arguments)
    assert all(page["found"] for page in pages), (tool, arguments)
    return pages[0]


def test_every_table_type_and_flexform(real_site, swept):
    tca = real_site.ask_typo3("""return array_map(fn($table) => [array_map('strval', array_keys($table['types'] ?? [])), array_keys($table['columns']),
        array_keys(array_filter($table['columns'], fn($column) => $column['config']['type'] === 'flex'))], $GLOBALS['TCA']);""")
    assert sorted(names(swept, "tca_schema", "tables", "table")) == sorted(tca)
    for table, (types, fields, flexforms) in tca.items():
        assert names(swept, "tca_schema", "fields", "field", table=table) == fields
        assert names(swept, "tca_schema", "types", "type", table=table) == types
        describe(swept, "database_schema", table=table)
        for each in types:
            describe(swept, "tca_schema", table=table, type=each)
        for field in flexforms:
            for each in names(swept, "flexform_schema", "types", "type", table=table, field=field):
                assert describe(swept, "flexform_schema", table=table, field=field, type=each)["sheets"]["rows"]
    for each in names(swept, "content_elements", "types", "type", pageId=8):
        assert describe(swept, "content_elements", type=each, pageId=8)["rendering"]


def test_every_viewhelper(real_site, swept):
    found = names(swept, "viewhelper_lookup", "viewHelpers", "name")
    answers = [describe(swept, "viewhelper_lookup", name=name) for name in found]
    assert [(answer["name"], answer["note"]) for answer in answers if "note" in answer] == []
    described = {name for answer in answers for name in [answer["class"], *answer.get("overrides", [])]}
    files = [file for file in (real_site.root / "vendor").glob("*/*/*/ViewHelpers/**/*ViewHelper.php") if "abstract class" not in file.read_text() and "Tests" not in file.parts]
    assert len(described) == len(files) > 150


def test_every_set_event_module_and_command(swept):
    for tool, field, key, least in [("site_sets", "sets", "set", 20), ("list_events", "events", "event", 200), ("backend_modules", "modules", "identifier", 15), ("list_commands", "commands", "name", 15)]:
        found = names(swept, tool, field, key)
        assert len(found) >= least
        for name in found:
            describe(swept, tool, **{key: name})


def test_the_tool_list_is_small(swept):
    tools = list(swept.tools().values())
    assert size(tools) < 36_000
    # What a model reads of the tools that are offered without being switched on.
    usual = [tool for tool in tools if tool["name"] not in ["records_write", "feedback_record"]]
    assert size([[tool["name"], tool["description"], tool["inputSchema"]] for tool in usual]) < 15_000
