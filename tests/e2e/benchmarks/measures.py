"""Times in milliseconds, and tokens."""

import json
import statistics
import subprocess
import time

from harness.runtime import CHECKOUT


def timed(work):
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def median(work, runs, before=lambda: None):
    return statistics.median((before(), timed(work))[1] for _ in range(runs))


def baseline(site, *php_options):
    """One fresh process: the least that a server with a process for each call pays for any call."""
    def run():
        assert site.run(*php_options, "vendor/bin/typo3", "site:list").returncode == 0

    run()
    return median(run, 11)


def caller(server, tool, arguments):
    """Without the checks of the test client, which would count as time."""
    def call():
        result = server.reply(server.start(tool, **arguments))["result"]
        assert not result["isError"], result
        return result["content"][0]["text"]

    return call


def megabytes(server):
    time.sleep(1)
    return sum(process.memory_full_info().pss for process in server.family()) / 1e6


def idle_share(server):
    def used():
        return {process.pid: int(open(f"/proc/{process.pid}/schedstat").read().split()[0]) / 1e9 for process in server.family()}

    # Long enough for the work that follows a boot.
    time.sleep(25)
    before = used()
    time.sleep(5)
    after = used()
    assert before.keys() == after.keys(), "The server is not idle"
    return (sum(after.values()) - sum(before.values())) / 5


def json_form(result):
    """What Claude Code, Codex and VS Code show the model."""
    return json.dumps(result["structuredContent"], ensure_ascii=False, separators=(",", ":"))


def tokens(texts):
    done = subprocess.run([CHECKOUT / ".build/tokens/debug/tokens"], input="\0".join(texts) + "\0", text=True, capture_output=True, check=True)
    return [int(count) for count in done.stdout.split()]
