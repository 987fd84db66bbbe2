import json
import shlex
import subprocess

from harness.client import eventually
from harness.official import SERVER, assert_answers, command_of, entry_in
from harness.site import ADDITIONAL
from installing import END, START, doctor, install, own_words, written

FILES = {
    "claude": (".mcp.json", "mcpServers"), "codex": (".codex/config.toml", "mcp_servers"), "cursor": (".cursor/mcp.json", "mcpServers"),
    "vscode": (".vscode/mcp.json", "servers"), "opencode": ("opencode.json", "mcp"), "junie": (".junie/mcp/mcp.json", "mcpServers"),
    "gemini": (".gemini/settings.json", "mcpServers"), "zed": (".zed/settings.json", "context_servers"), "amp": (".amp/settings.json", "amp.mcpServers"),
    "kiro": (".kiro/settings/mcp.json", "mcpServers"), "factory": (".factory/mcp.json", "mcpServers"),
    "antigravity": (".agents/mcp_config.json", "mcpServers"), "grok": (".grok/config.toml", "mcp_servers"),
}
LOOK_UPWARDS = ["claude", "codex", "opencode", "amp", "factory", "grok"]


def test_every_client_and_back(project):
    before, everyone = written(project.root), [f"--client={client}" for client in [*FILES, "claude-desktop"]]
    assert '+      "command": "vendor/bin/devmcp",' in install(project, "--dry-run", *everyone) and written(project.root) == before

    output = install(project, *everyone)
    for client, (file, key) in FILES.items():
        assert key in project.read(file) and (str(project.root) in project.read(file)) == (client == "junie")
        assert client == "junie" or own_words(entry_in(project.root / file)) == ["vendor/bin/devmcp", "serve"]
        assert client == "junie" or (command_of(entry_in(project.root / file))[0] == "/bin/sh") == (client in LOOK_UPWARDS)
    codex, vscode, opencode = (entry_in(project.root / FILES[client][0]) for client in ["codex", "vscode", "opencode"])
    assert codex["tool_timeout_sec"] == 150 and {"TYPO3_CONTEXT", "DEV_MCP_ALLOW_WRITE"} <= set(codex["env_vars"])
    assert (vscode["type"], opencode["type"], opencode["timeout"]) == ("stdio", "local", 150_000)
    assert "trust the project" in output and "chat.useAgentsMdFile" in output
    desktop = json.JSONDecoder().raw_decode(output.split("Claude Desktop by hand:\n")[1])[0]["mcpServers"][SERVER]
    assert_answers(desktop, "/", PATH="/nowhere")

    guidelines = project.read(".ai/guidelines/typo3.md")
    assert all(f"- `{name}`: " in guidelines for name in project.serve().tools()) and "acme_count_teasers" in guidelines and len(guidelines) < 3_000
    assert project.read("CLAUDE.md") == f"{START}\n@.ai/guidelines/typo3.md\n{END}\n" and guidelines in project.read("AGENTS.md")

    first = written(project.root)
    assert "written" not in install(project) and written(project.root) == first
    install(project, "--uninstall", "--client=zed")
    assert written(project.root).keys() == first.keys() - {".zed/settings.json"}
    install(project, "--uninstall")
    assert written(project.root) == before and not (project.root / ".junie").exists()


def test_it_takes_over_the_old_package_and_keeps_what_is_the_users(project):
    old = '\ufeff{\r\n\t// mine\r\n\t"servers": {\r\n\t\t"other": {"env": {}},\r\n\t\t"typo3-dev-mcp": {"type": "stdio", "command": "%s", "args": ["%s"], "env": {"A": "1"}},\r\n\t},\r\n}'
    project.write(".vscode/mcp.json", old % ("vendor/bin/typo3", "devmcp:serve"))
    (project.root / ".vscode/mcp.json").chmod(0o640)
    project.write(".codex/config.toml", '[mcp_servers.typo3-dev-mcp]\ncommand = "vendor/bin/typo3" # mine\nargs = ["devmcp:serve"]\ntool_timeout_sec = 300\n')
    wrapped = json.dumps({"mcpServers": {SERVER: {"command": "env", "args": ["A=1", "vendor/bin/typo3", "devmcp:serve"]}}})
    project.write(".mcp.json", wrapped)
    project.write("AGENTS.md", f"# Mine\n\n{START}\nOld text.\n{END}\n\nMore of mine.\n")
    (project.root / "CLAUDE.md").symlink_to("AGENTS.md")
    install(project)
    assert (project.root / ".vscode/mcp.json").read_bytes().decode() == old % ("vendor/bin/devmcp", "serve")
    assert (project.root / ".vscode/mcp.json").stat().st_mode & 0o777 == 0o640
    assert project.read(".codex/config.toml").startswith('[mcp_servers.typo3-dev-mcp]\ncommand = "/bin/sh" # mine\nargs = [')
    assert '"vendor/bin/devmcp", "serve"]\ntool_timeout_sec = 300\n' in project.read(".codex/config.toml")
    assert project.read(".mcp.json") == wrapped and (project.root / "CLAUDE.md").is_symlink()
    assert project.read("AGENTS.md") == f"# Mine\n\n{START}\n{project.read('.ai/guidelines/typo3.md')}{END}\n\nMore of mine.\n"


def test_a_file_that_cannot_be_edited_stops_no_other(project):
    broken = {".mcp.json": b'{\n"mcpServers": {\n"a" 1}}', "AGENTS.md": f"{START}\nMine.\n".encode(), ".zed/settings.json": "{}".encode("utf-16")}
    for name, content in broken.items():
        project.write(name, content)
    output = install(project, "--client=claude", "--client=cursor", "--client=zed", status=1)
    assert broken.items() <= written(project.root).items() and entry_in(project.root / ".cursor/mcp.json")
    assert all(words in output for words in [".mcp.json is left as it is: line 3", f'"{SERVER}": {{', "has no end marker", "UTF-8"])
    assert "Choose from: claude, codex" in install(project, "--client=emacs", status=1)


def test_a_client_folder_above_the_project_and_a_prefix(project):
    top = project.root.parent
    install(project, "--client-dir=..", "--skip-guidelines")
    assert own_words(entry_in(top / ".mcp.json")) == ["app/vendor/bin/devmcp", "serve"] and not (top / "AGENTS.md").exists()
    install(project, "--client-dir=..", "--prefix=env -C app 'A=b c'")
    assert command_of(entry_in(top / ".mcp.json")) == ["env", "-C", "app", "A=b c", "vendor/bin/devmcp", "serve"]
    assert_answers(entry_in(top / ".mcp.json"), top)
    assert "Take -t out" in install(project, "--prefix=docker exec -it web", status=1)
    assert "Add -i" in install(project, "--prefix=docker exec web", status=1)
    assert "does not answer" in install(project, "--prefix=false", status=1)


def test_the_choice_in_a_terminal(project, tmp_path):
    def tmux(*words):
        return subprocess.run(["tmux", "-S", tmp_path / "tmux", *words], env=project.runtime.environment(), text=True, capture_output=True).stdout

    def shows(text):
        return eventually(lambda: text in tmux("capture-pane", "-p"), 60)

    install(project, "--client=codex")
    command = shlex.join([project.runtime.php, "vendor/bin/typo3", "devmcp:install"])
    tmux("new-session", "-d", "-x", "160", "-y", "60", "-c", project.root, f"{command}; echo cancelled $?; {command} -n; echo refreshed $?; {command}; echo chosen $?; cat")
    try:
        shows("[x] Codex") and shows("[ ] Claude Code")
        tmux("send-keys", "Escape")
        shows("cancelled 1") and shows("refreshed 0") and shows("> [ ] Claude Code")
        tmux("send-keys", "Down", "Down", "Space", "Enter")
        shows("chosen 0")
    finally:
        tmux("kill-server")
    assert entry_in(project.root / ".cursor/mcp.json") and not (project.root / ".mcp.json").exists()


def test_a_stopped_ddev_project_is_reported_and_never_started(project, ddev):
    top = project.root.parent
    path = ddev(top)
    (top / ".ddev/.ddev-docker-compose-full.yaml").unlink()
    assert "only on the host" in (inside := install(project, "--client=claude", "--client=junie", IS_DDEV_PROJECT="true")) and "/PATH/TO/ddev" in inside
    assert command_of(entry_in(project.root / ".mcp.json")) == ["ddev", "devmcp-exec", "app/vendor/bin/devmcp", "serve"] and "ddev exec" in project.read("AGENTS.md")
    (top / ".ddev/status").write_text("stopped")
    assert "ddev start" in doctor(project, status=1, PATH=path) and "ddev start" in install(project, status=1, PATH=path)
    assert set((top / ".ddev/calls").read_text().split()) == {"describe"}
    (top / ".ddev/status").write_text("running")
    doctor(project, status=0, PATH=path)


def test_the_doctor_names_each_fault_with_a_fix(project):
    assert "FAIL  Clients" in doctor(project, status=1)
    install(project)
    healthy = doctor(project, status=0, TYPO3_CONTEXT="Development")
    assert [line.split(":")[0] for line in healthy.splitlines()] == [f"ok    {subject}" for subject in ["PHP", "Library", "Claude Code", "Boot", "Database", "Context"]]
    assert "warn  Context" in doctor(project, status=0) and "FAIL  Context" in doctor(project, status=1, TYPO3_CONTEXT="Production")
    assert "FAIL  Library" in doctor(project, status=1, DEV_MCP_LIBRARY="/nowhere.so")
    project.configure({"DB/Connections/Default/path": "/nowhere.sqlite"})
    assert "FAIL  Database" in doctor(project, status=1)
    project.write(ADDITIONAL, "<?php\n$a = ;")
    assert f"{ADDITIONAL}:2" in doctor(project, status=1)
    project.replace(".mcp.json", "vendor/bin", "gone")
    assert "There is no program gone/devmcp" in doctor(project, status=1)
