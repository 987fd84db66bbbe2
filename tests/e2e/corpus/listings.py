"""Asks every listing tool for all that it has, and for each thing that it lists."""

from harness.client import records

# The tool, its table, the column with the names, and the argument that takes one.
LISTINGS = [
    ("tca_schema", "tables", "table", "table"),
    ("database_schema", "tables", "table", "table"),
    ("content_elements", "types", "type", "type"),
    ("flexform_schema", "types", "type", "type"),
    ("viewhelper_lookup", "viewHelpers", "name", "name"),
    ("site_sets", "sets", "set", "set"),
    ("site_info", "sites", "site", "site"),
    ("list_events", "events", "event", "event"),
    ("list_commands", "commands", "name", "name"),
    ("backend_modules", "modules", "identifier", "identifier"),
]
WHOLE = ["application_info", "middleware_stack", "content_blocks", "typoscript", "page_tsconfig", "page_describe"]


def rows_of(field):
    return field if isinstance(field, list) else records(field)


def failures(server):
    """One line for each call that fails, misses or breaks the contract of answers."""
    calls = [(tool, {}) for tool in WHOLE]
    for tool, table, column, argument in LISTINGS:
        names = [row[column] for page in server.pages(tool) for row in rows_of(page.get(table, []))]
        if not names:
            yield f"{tool} lists nothing"
        calls += [(tool, {argument: name}) for name in names]
    for tool, arguments in calls:
        try:
            if arguments and not all(page.get("found", True) for page in server.pages(tool, **arguments)):
                yield f"{tool} {arguments} is listed, but not found"
            elif not arguments:
                server.pages(tool)
        except AssertionError as failure:
            yield f"{tool} {arguments}: {str(failure)[:300]}"
    print(f"{len(calls)} things described")
