"""What our connections do to a database that others use too, and what a whole row shows."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from harness.client import eventually, records

LOCKED = "The database is locked by another process"
POOL = "(new TYPO3\\CMS\\Core\\Database\\ConnectionPool())->getConnectionByName('Default')"


@contextmanager
def locked(site, kind):
    """Another process holds the table pages, or all of SQLite's file."""
    if kind == "sqlite":
        with closing(sqlite3.connect(site.database, isolation_level=None)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            yield
        return
    name = site.sql("SELECT DATABASE()" if kind == "mariadb" else "SELECT current_database()")[0][0]
    command, statement = {
        "mariadb": (["mariadb", "--no-defaults", "-uroot", f"--socket={site.server.folder}/socket", "-BNn", name], "LOCK TABLES pages WRITE;"),
        "postgresql": (["psql", "-XqAt", "-h", "127.0.0.1", "-p", str(site.server.port), "-U", "typo3", name], "BEGIN; LOCK TABLE pages;"),
    }[kind]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:
        print(statement, "SELECT 1;", file=client.stdin, flush=True)
        assert client.stdout.readline() == "1\n"
        yield


@pytest.mark.parametrize("kind", ["sqlite", "mariadb", "postgresql"])
def test_a_lock_is_named_and_other_tools_go_on(copies, sites_on_servers, major, kind):
    site = copies("fixture", major) if kind == "sqlite" else sites_on_servers(kind, major)
    try:
        site.serve().tools()
        with locked(site, kind):
            server = site.serve(env={"DEV_MCP_TIMEOUT": "11"})
            assert server.tools() and server.call("tca_schema", table="pages")["found"]
            server.call("last_error")
            assert server.error("database_query", query="SELECT * FROM pages").startswith(LOCKED)
            assert server.error("page_describe", pageId=2).startswith(LOCKED)
            # Each of these rules queries pages, and to wait for each would take longer than the call may.
            checked = server.call("project_check", checks=["content", "pages", "routes", "typoscript"])
            assert [row["reason"] for row in records(checked["notRun"]) if LOCKED not in row["reason"]] == []
        assert server.call("page_describe", pageId=2)["title"] == "About"
    finally:
        site.reset()


def test_postgresql_is_left_without_a_query_and_without_a_connection(sites_on_servers, major):
    site = sites_on_servers("postgresql", major)
    name = site.sql("SELECT current_database()")[0][0]
    try:
        site.serve().tools()
        server = site.serve(env={"DEV_MCP_TIMEOUT": "3"})
        assert server.call("page_describe", pageId=2)["title"] == "About"
        server.error("probe", code=f"{POOL}->fetchOne('SELECT pg_sleep(600)');")
        eventually(lambda: site.server.sql(site.server.running_queries) == [], 5)
        # As an import does, which PostgreSQL refuses while anyone is connected.
        site.server.sql(f"CREATE DATABASE {name}_dump TEMPLATE {name}")
        site.server.sql(f"DROP DATABASE {name}")
        site.server.sql(f"ALTER DATABASE {name}_dump RENAME TO {name}")
        assert server.call("page_describe", pageId=2)["title"] == "About"
    finally:
        site.reset()


def test_long_sql_is_refused_with_the_limit_also_when_writing_is_allowed(site):
    server = site.serve(env={"DEV_MCP_ALLOW_WRITE": "1"})
    longest = "SELECT 1 /*".ljust(65536 - 2, "x") + "*/"
    assert server.call("database_query", query=longest)["result"]["rows"] == [[1]]
    # The second has fewer characters than the limit, but more bytes.
    for query in [longest + ";", f"SELECT '{'ü' * 40000}'"]:
        refusal = server.error("database_query", query=query)
        assert "64 KiB" in refusal and "ALLOW_WRITE" not in refusal


def test_secrets_inside_long_cells_are_masked_before_the_cut(site, server):
    secret = "Zebra" + "9" * 30000
    flex = f'<T3FlexForms><data><field index="settings.apiKey"><value index="vDEF">{secret}</value></field></data></T3FlexForms>'
    site.sql("UPDATE tt_content SET pi_flexform = ?", flex)
    site.insert("sys_template", pid=1, constants=f"plugin.tx_acme.apiKey = {secret}\nplugin.tx_acme.colour = red")
    site.insert("sys_registry", entry_namespace="acme", entry_key="account", entry_value=f'a:1:{{s:8:"password";s:{len(secret)}:"{secret}";}}'.encode())
    for table, kept in [("tt_content", "settings.apiKey"), ("sys_template", "colour = red"), ("sys_registry WHERE entry_namespace = 'acme'", "password")]:
        shown = str(server.call("database_query", query=f"SELECT * FROM {table}")["result"])
        assert "Zebra" not in shown and kept in shown, table
