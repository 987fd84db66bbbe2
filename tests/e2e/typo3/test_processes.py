"""Streams, signals and freshness on a booted TYPO3."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import time

import psutil
import pytest
from harness.client import INITIALIZE, alive, column, eventually
from harness.site import ADDITIONAL, PACKAGE
from mcp import Client, StdioServerParameters

THROUGH_TYPO3 = ("vendor/bin/typo3", "devmcp:serve")
BUSY = "$sleeper = proc_open(['sleep', '300'], [], $pipes); file_put_contents('var/busy', getmypid()); while (true);"


def busy_child(site):
    """The child that runs BUSY, with the process that it has started."""
    file = site.root / "var/busy"
    child = psutil.Process(int(eventually(lambda: file.exists() and file.read_text(), 60)))
    return [child, *child.children()]


@pytest.mark.parametrize("mode, command", [("legacy", THROUGH_TYPO3), ("auto", ("vendor/bin/devmcp", "serve"))], ids=["legacy", "modern"])
def test_the_official_client_gets_live_answers(site, mode, command):
    async def talk():
        start = StdioServerParameters(command=site.runtime.php, args=list(command), cwd=site.root, env=site.runtime.environment())
        async with Client(start, mode=mode) as client:
            assert "acme_count_teasers" in [tool.name for tool in (await client.list_tools()).tools]
            assert (await client.call_tool("acme_count_teasers", {"pageId": 1})).structured_content == {"teasers": 2}
            assert (await client.call_tool("tca_schema", {"table": "tt_content", "field": "tx_acme_tone"})).structured_content["label"] == "Tone"
            for code, text in [("[1, 2]", "[1,2]"), ("[]", "[]"), ("null", "null"), ("'plain'", "plain"), ("1.0", "1.0")]:
                assert (await client.call_tool("probe", {"code": f"return {code};"})).content[0].text == text

    asyncio.run(talk())


def test_the_projects_output_stays_off_the_wire(site):
    site.write(ADDITIONAL, b"\xef\xbb\xbf<?php echo 'from additional';")
    site.append(f"{PACKAGE}/ext_localconf.php", "echo 'echoed'; fwrite(STDOUT, \"written\\n\"); trigger_error('Old.', E_USER_DEPRECATED);")
    requests = [("initialize", INITIALIZE), ("tools/call", {"name": "tca_schema"})]
    lines = "".join(json.dumps({"jsonrpc": "2.0", "id": n, "method": method, "params": params}) + "\n" for n, (method, params) in enumerate(requests))
    done = site.run(*THROUGH_TYPO3, stdin=lines)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0 and replies[1]["result"]["structuredContent"]["found"]
    assert "echoed" in done.stderr and "written" in done.stderr


def test_typo3s_command_starts_despite_broken_extensions(site):
    site.forget_caches()
    site.append(f"{PACKAGE}/Configuration/Services.yaml", "  broken: [a\n")
    site.append(f"{PACKAGE}/ext_localconf.php", "$a = ;")
    assert "Services.yaml" in site.serve(THROUGH_TYPO3).error("tca_schema")


def test_other_failed_boots_name_their_cause(site, server):
    site.add_class("Needy", "#[AsEventListener] final class Needy {\npublic function __construct(string $unknown) {} public function __invoke(\\stdClass $event) {} }")
    assert site.line_of(f"{PACKAGE}/Classes/Needy.php", "__construct") in server.error("tca_schema")
    (site.root / PACKAGE / "Classes/Needy.php").unlink()
    site.write(ADDITIONAL, "<?php exit(0);")
    assert "exit()" in server.error("tca_schema")
    site.write(ADDITIONAL, "<?php\nfunction twice() {}\nfunction twice() {}")
    assert f"{ADDITIONAL}:3" in server.error("tca_schema")
    site.write(ADDITIONAL, "<?php")
    site.keep("config/system/settings.php").unlink()
    assert "not set up yet" in server.call("application_info")["bootError"]


def test_cancelling_stops_the_work(site, server):
    site.keep("var/busy")
    call = server.start("probe", code=BUSY)
    busy = busy_child(site)
    assert len(busy) == 2
    server.notify("notifications/cancelled", requestId=call)
    eventually(lambda: not alive(busy), 2)
    assert server.probe("return 1;") == 1 and server.seen == []


@pytest.mark.parametrize("ending", ["closed", "SIGTERM", "SIGKILL"])
def test_no_process_is_left_when_the_client_goes_during_a_call(site, ending):
    site.keep("var/busy")
    process = subprocess.Popen([site.runtime.php, "vendor/bin/devmcp", "serve"], cwd=site.root, env=site.runtime.environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    for number, (method, params) in enumerate([("initialize", INITIALIZE), ("tools/call", {"name": "probe", "arguments": {"code": BUSY}})]):
        process.stdin.write(json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}).encode() + b"\n")
    busy_child(site)
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    if ending == "closed":
        process.stdin.close()
        process.stdout.close()
    else:
        process.send_signal(signal.Signals[ending])
    eventually(lambda: not alive(family), 2)
    process.wait()


def test_calls_run_side_by_side_up_to_the_limit(site):
    server = site.serve(env={"DEV_MCP_PARALLEL_CALLS": "3"})
    server.tools()
    calls = [server.start("probe", code="$from = microtime(true); usleep(700000); return [$from, microtime(true)];") for _ in range(5)]
    spans = [json.loads(server.reply(call)["result"]["content"][0]["text"]) for call in calls]
    assert max(sum(start <= moment < end for start, end in spans) for moment, _ in spans) == 3


def test_a_running_call_survives_a_new_boot_and_the_end_of_input(site, server):
    server.tools()
    call = server.start("probe", code="sleep(6); return 'slept';")
    site.configure({"SYS/sitename": "Renamed"})
    assert server.call("get_config", path="SYS/sitename")["value"] == "Renamed"
    server.input.close()
    assert server.reply(call)["result"]["content"][0]["text"] == "slept"
    assert server.process.wait(10) == 0


def test_a_child_has_its_own_clock_and_chance(server):
    code = """$context = TYPO3\\CMS\\Core\\Utility\\GeneralUtility::makeInstance(TYPO3\\CMS\\Core\\Context\\Context::class);
        $id = TYPO3\\CMS\\Core\\Utility\\GeneralUtility::getContainer()->get(TYPO3\\CMS\\Core\\Core\\RequestId::class);
        return [$GLOBALS['EXEC_TIME'], $GLOBALS['SIM_EXEC_TIME'], $context->getPropertyFromAspect('date', 'timestamp'), mt_rand(), (string) $id];"""
    first = server.probe(code)
    time.sleep(1.1)
    assert all(before != after for before, after in zip(first, server.probe(code)))


def test_killed_spares_and_templates_cost_no_call(server):
    for victims in [lambda: server.family()[2:], lambda: [server.template()], lambda: server.family()[1:]]:
        server.probe("return 1;")
        eventually(lambda: len(server.family()) >= 4)
        # So that every spare has said that it is ready.
        time.sleep(1)
        for victim in victims():
            subprocess.run(["kill", "-9", str(victim.pid)], capture_output=True)
        assert server.probe("return 2;") == 2


def test_deleted_caches_and_a_replaced_database_change_no_answer(site, server):
    before = server.call("tca_schema", table="tt_content")
    for folder in ["var/cache", "var/devmcp"]:
        shutil.rmtree(site.root / folder, ignore_errors=True)
        assert server.call("tca_schema", table="tt_content") == before
        assert server.call("tca_schema", table="pages", field="title")["label"]
    eventually(lambda: len(server.family()) >= 4)
    shutil.copy(site.keep(site.database), site.root / "var/dump")
    os.replace(site.root / "var/dump", site.database)
    site.sql("UPDATE pages SET title = 'Imported' WHERE uid = 1")
    assert server.call("database_query", query="SELECT title FROM pages WHERE uid = 1")["result"]["rows"] == [["Imported"]]


def test_what_composer_adds_is_in_the_next_answer(copies, major, runtime):
    site = copies("fixture", major, " for composer")
    site.runtime = runtime
    name = f"added{len(list((site.root / 'packages').iterdir()))}"
    server = site.serve()
    assert name not in column(server.call("application_info")["extensions"], "key")
    (site.root / "packages" / name).mkdir()
    manifest = {"name": f"acme/{name}", "type": "typo3-cms-extension", "version": "1.0.0", "extra": {"typo3/cms": {"extension-key": name}}}
    (site.root / "packages" / name / "composer.json").write_text(json.dumps(manifest))
    subprocess.run(["composer", "require", "-nq", "--no-audit", f"acme/{name}"], cwd=site.root, check=True)
    assert name in column(server.call("application_info")["extensions"], "key")
    site.reset()


@pytest.mark.parametrize("command", [THROUGH_TYPO3, ("vendor/bin/devmcp", "serve")], ids=["typo3", "devmcp"])
def test_a_changed_env_file_and_an_included_file_show(site, command):
    site.write(".env", "SITE_NAME=First")
    site.write(ADDITIONAL, """<?php
        // Like every dotenv library, this does not override what is set already.
        foreach (parse_ini_file(__DIR__ . '/../../.env') as $name => $value) getenv($name) === false && putenv("$name=$value");
        $GLOBALS['TYPO3_CONF_VARS']['SYS']['sitename'] = getenv('SITE_NAME') . require __DIR__ . '/../../included.php';""")
    site.write("included.php", "<?php return 1;")
    server = site.serve(command)
    assert server.call("get_config", path="SYS/sitename")["value"] == "First1"
    site.write(".env", "SITE_NAME=Other")
    assert server.call("get_config", path="SYS/sitename")["value"] == "Other1"
    site.write("included.php", "<?php return 2;")
    assert server.call("get_config", path="SYS/sitename")["value"] == "Other2"


def test_an_idle_client_hears_of_a_new_tool_in_both_eras(site):
    legacy, modern = site.serve(), site.serve(modern=True)
    modern.send("subscriptions/listen", {"notifications": {"toolsListChanged": True}})
    assert "added" not in legacy.tools() | modern.tools()
    site.add_tool("added")
    for server in [legacy, modern]:
        server.notice("notifications/tools/list_changed")
        assert "added" in server.tools()


def test_a_second_start_lists_the_tools_before_typo3_has_booted(site):
    site.write(ADDITIONAL, "<?php while (file_exists(__DIR__ . '/../../var/hold')) usleep(10000);")
    first = site.serve()
    tools = first.tools()
    eventually(lambda: list(site.root.glob("var/devmcp/*/tools.json")))
    first.close()
    site.write("var/hold", "")
    assert site.serve().tools() == tools
    (site.root / "var/hold").unlink()
    site.add_tool("added")
    assert "added" in site.serve().tools()


def test_an_idle_server_holds_under_200_mb(server):
    server.call("tca_schema", table="tt_content")
    server.call("database_schema", table="pages")
    time.sleep(1)
    assert sum(process.memory_full_info().pss for process in server.family()) < 200e6


def test_a_secret_is_learnt_from_every_kind_of_env_file(site):
    site.write(".env", "MAIL_PASSWORD=marker-of-dot-env\n")
    site.write("local.env", "API_TOKEN=marker-of-local-env\n")
    site.sql("UPDATE pages SET title = 'Has marker-of-dot-env and marker-of-local-env' WHERE uid = 2")
    title = site.serve().call("page_describe", pageId=2)["title"]
    assert title.startswith("Has ") and "marker-of" not in title
