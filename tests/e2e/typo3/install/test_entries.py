"""The written commands where clients really start them, and the entries of version 0.1.0."""

import json
import shutil
from contextlib import contextmanager

from harness.client import INITIALIZE, Client
from harness.official import SERVER, assert_answers, command_of, entry_in
from harness.site import ADDITIONAL, PACKAGE
from installing import END, START, doctor, install, written

LAUNCH = ["app/vendor/bin/devmcp", "serve"]
RELEASED_SCRIPT = 'cd "$0" && PATH="${1%/*}:$PATH:/usr/local/bin" exec "$@"'
RELEASED_CODEX = """[mcp_servers.typo3-dev-mcp]
command = "vendor/bin/devmcp"
args = ["serve"]
tool_timeout_sec = 150
env_vars = ["TYPO3_CONTEXT", "DEV_MCP_ALLOW_WRITE", "DEV_MCP_NO_NETWORK", "DEV_MCP_EXCLUDE_TOOLS", "DEV_MCP_FEEDBACK_DIR", "DEV_MCP_TIMEOUT", "DEV_MCP_PARALLEL_CALLS", "DEV_MCP_MEMORY_LIMIT", "DEV_MCP_RESCUE", "DEV_MCP_XDEBUG", "DEV_MCP_LIBRARY"]
"""
RELEASED_GUIDELINES = "# TYPO3\n\nThe MCP server typo3-dev-mcp answers from the running installation:\n\n- `released`: A tool\n"


def write_entry(project, file, *command, **fields):
    project.write(file, json.dumps({"mcpServers": {SERVER: {"command": command[0], "args": command[1:], **fields}}}))


@contextmanager
def started(command, folder, project, path, **options):
    client = Client(command, folder, project.runtime.environment(PATH=path), **options)
    try:
        yield client
    finally:
        client.input.close()
        client.process.wait(60)


def test_released_entries_are_accepted_updated_and_removed(project):
    before = written(project.root)
    write_entry(project, ".mcp.json", "vendor/bin/devmcp", "serve", "--scopes=content,system")
    write_entry(project, ".gemini/settings.json", "vendor/bin/devmcp", "serve")
    project.write(".codex/config.toml", RELEASED_CODEX)
    project.write(".ai/guidelines/typo3.md", RELEASED_GUIDELINES)
    project.write("AGENTS.md", f"{START}\n{RELEASED_GUIDELINES}{END}\n")
    project.write("CLAUDE.md", f"{START}\n@.ai/guidelines/typo3.md\n{END}\n")
    released = written(project.root)
    assert "Fix" not in doctor(project, status=0, TYPO3_CONTEXT="Development")

    install(project)
    claude, codex = entry_in(project.root / ".mcp.json"), entry_in(project.root / ".codex/config.toml")
    assert command_of(claude)[-1] == "--scopes=content,system" and "DOCKER_HOST" in codex["env_vars"]
    assert "`released`" not in project.read("AGENTS.md") and project.read("AGENTS.md").count(START) == 1
    assert project.read("GEMINI.md") == f"{START}\n@./.ai/guidelines/typo3.md\n{END}\n"
    # On its way up it passes a file of the same name that is about another server.
    project.write(f"{PACKAGE}/.mcp.json", '{"mcpServers": {"other": {}}}')
    assert_answers(claude, project.root / PACKAGE / "Classes")
    assert_answers(codex, project.root / "public")
    install(project, "--uninstall", "--client=gemini")
    assert not (project.root / "GEMINI.md").exists() and START in project.read("AGENTS.md")

    for name in released.keys() - before.keys():
        project.write(name, released[name])
    install(project, "--uninstall")
    assert written(project.root) == before


def test_released_ddev_entries_are_updated_from_inside_the_container(project, ddev):
    top = project.root.parent
    path, inside = ddev(top), {"IS_DDEV_PROJECT": "true"}
    write_entry(project, ".mcp.json", "ddev", "exec", *LAUNCH, env={"TYPO3_CONTEXT": "Production"})
    write_entry(project, ".junie/mcp/mcp.json", "/bin/sh", "-c", RELEASED_SCRIPT, str(top), shutil.which("ddev", path=path), "exec", *LAUNCH)
    for report in [doctor(project, status=0, **inside), doctor(project, status=0, PATH=path)]:
        assert "does not wait for Mutagen" in report and "does not pass the entry's TYPO3_CONTEXT" in report
        assert "warn  Context" in report and "ddev config --web-environment-add=TYPO3_CONTEXT=Development" in report
    write_entry(project, ".cursor/mcp.json", "ddev", "exec", "--raw", "--", *LAUNCH)
    assert "`--raw` uses up" in doctor(project, status=1, **inside)

    install(project, **inside)
    for file in [".mcp.json", ".cursor/mcp.json"]:
        assert command_of(entry_in(project.root / file)) == ["ddev", "devmcp-exec", *LAUNCH]
    assert_answers(entry_in(project.root / ".junie/mcp/mcp.json"), "/")

    script = top / ".ddev/commands/host/devmcp-exec"
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    assert "CRLF" in doctor(project, status=1, **inside)
    install(project, "--uninstall", **inside)
    assert not script.exists() and not (project.root / ".junie").exists()


def test_ddev_with_a_working_directory_and_a_hook_and_when_it_is_stopped(project, ddev):
    top = project.root.parent
    path = ddev(top, working_dir={"web": "/var/www/html/app/public"}, hooks={"pre-exec": [{"exec": "true"}]})
    assert "answers with" in install(project, "--dry-run", PATH=path) and not (top / ".ddev/commands").exists()
    assert "/PATH/TO" not in install(project, "--client=claude", "--client=junie", IS_DDEV_PROJECT="true")
    assert_answers(entry_in(project.root / ".junie/mcp/mcp.json"), "/", PATH=path)
    entry = entry_in(project.root / ".mcp.json")
    assert_answers(entry, project.root / PACKAGE, PATH=path)

    (top / ".ddev/status").write_text("stopped")
    with started(command_of(entry), top, project, path, handshake=False) as client:
        assert "is stopped. Run `ddev start`" in client.request("initialize", INITIALIZE)["error"]["message"]
    assert (top / ".ddev/status").read_text() == "stopped"


def test_under_mutagen_a_call_sees_the_edit_before_it_or_says_why_not(project, ddev, tmp_path):
    host = tmp_path / "host"
    (host / "app/config/system").mkdir(parents=True)
    path = ddev(host)
    (host / ".ddev/container").symlink_to(project.root.parent)
    (host / ".ddev/mutagen").write_text("ok")
    shutil.copytree(host / ".ddev", project.root.parent / ".ddev", symlinks=True)
    install(project, "--skip-guidelines", IS_DDEV_PROJECT="true")
    shutil.copytree(project.root.parent / ".ddev/commands", host / ".ddev/commands")
    project.keep(ADDITIONAL)

    with started(command_of(entry_in(project.root / ".mcp.json")), host, project, path) as client:
        for name in ["First edit", "Zweite Änderung"]:
            (host / "app" / ADDITIONAL).write_text(f"<?php $GLOBALS['TYPO3_CONF_VARS']['SYS']['sitename'] = '{name}';")
            assert name in client.result("get_config", path="SYS/sitename")["text"]
        for state in ["paused", "failing", "gone"]:
            (host / ".ddev/mutagen").write_text(state)
            assert "could be stale" in client.reply(client.start("get_config", id=0))["error"]["message"]
        client.write(b'{"method":"tools\\/call","params":{"name":"a","arguments":{"id":0}},"jsonrpc":"2.0","id":"last"}\n')
        assert "could be stale" in client.reply("last")["error"]["message"]
        assert client.request("ping")["result"] == {}


def test_a_veto_is_not_taken_for_a_failed_boot(project):
    project.add_listener("BeforeToolExecutionEvent", "throw new \\RuntimeException('TYPO3 does not boot, says a listener.');")
    install(project, "--skip-guidelines")
    project.write(ADDITIONAL, "<?php\n$a = ;")
    assert "FAIL  Boot" in (report := doctor(project, status=1)) and f"{ADDITIONAL}:2" in report
