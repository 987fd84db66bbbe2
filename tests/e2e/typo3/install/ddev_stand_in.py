"""Behaves as `ddev` 1.25.3 does, going by its source: cmd/ddev/cmd/{exec,commands,mutagen-sync,mutagen-status}.go and
`Exec` and `MutagenSyncFlush` in pkg/ddevapp.

Files in .ddev/ hold what Docker and Mutagen would know:
  status     of the project
  mutagen    the state of the sync, if there is one. "gone" is a session that no longer exists
  container  a link to the folder that stands for /var/www/html. Edits reach it only through `ddev mutagen sync`
  calls      gets a line for each command
config.yaml is written as JSON.
"""

import json
import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

MOUNT = "/var/www/html"
root = next((folder for folder in [Path.cwd(), *Path.cwd().parents] if (folder / ".ddev/config.yaml").exists()), None)
if root is None:
    sys.exit("could not find a project")
state = root / ".ddev"
config = json.loads((state / "config.yaml").read_text())
status = (state / "status").read_text()
mutagen = (state / "mutagen").read_text() if (state / "mutagen").exists() else None
container = (state / "container").resolve() if mutagen else root


def use_up_input():
    """Each command that DDEV runs in the container is given the caller's stdin."""
    if select.select([0], [], [], 2)[0]:
        os.read(0, 1 << 16)


def in_container(text):
    return text.replace(MOUNT, '"$HTML"')


def execute(words):
    flags = []
    while words[0].startswith("-") and "--" not in flags:
        flags.append(words.pop(0))
    if status != "running":
        print(f"Starting {config['name']}...", flush=True)
        use_up_input()
        (state / "status").write_text("running")
    if "pre-exec" in config.get("hooks", {}) and "--skip-hooks" not in flags:
        use_up_input()
    if "--raw" in flags:
        use_up_input()
    else:
        quoted = [f'"{word}"' if len(words) > 1 and set(word) & set(' \t#') else word for word in words]
        words = ["bash", "-c", f"set -eu && ( {in_container(' '.join(quoted))})"]
    environment = {"PATH": os.environ["PATH"], "HTML": str(container), "IS_DDEV_PROJECT": "true"}
    environment |= dict(pair.split("=", 1) for pair in config.get("web_environment", []))
    os.chdir(config.get("working_dir", {}).get("web", MOUNT).replace(MOUNT, str(container)))
    os.execvpe(words[0], words, environment)


def host_command(file, words):
    file.chmod(0o755)
    variables = {"DDEV_PROJECT_STATUS": status, "DDEV_MUTAGEN_ENABLED": "true" if mutagen else "false"}
    if subprocess.run([file, *words], env=os.environ | variables).returncode:
        sys.exit(f"Failed to run {file.name}")


command, *words = sys.argv[1:]
with (state / "calls").open("a") as calls:
    print(command, file=calls)
if command == "describe":
    print(json.dumps({"level": "info", "raw": {"status": status}}))
elif command == "exec":
    execute(words)
elif command == "mutagen" and mutagen == "gone":
    sys.exit("Failed to flush Mutagen")
elif command == "mutagen" and words == ["status"]:
    print(f"Mutagen: {mutagen}: {'watching' if mutagen == 'ok' else mutagen}")
elif command == "mutagen":
    if mutagen == "ok":
        shutil.copytree(root, container, ignore=shutil.ignore_patterns(".ddev"), dirs_exist_ok=True)
elif (state / "commands/host" / command).exists():
    host_command(state / "commands/host" / command, words)
else:
    sys.exit(f'Error: unknown command "{command}" for "ddev"')
