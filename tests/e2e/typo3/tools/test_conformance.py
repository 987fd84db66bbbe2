"""The official conformance suite. docs/http.md says why the scenarios that are not named here do not apply."""

import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from harness.http import HttpServer, create_token
from harness.runtime import CHECKOUT

BOTH = ["tools-list", "tools-call-simple-text", "tools-call-error", "tools-call-with-progress", "prompts-list", "dns-rebinding-protection", "server-sse-multiple-streams"]
SCENARIOS = {
    "2025-11-25": [*BOTH, "server-initialize", "server-session-lifecycle", "ping"],
    "2026-07-28": [*BOTH, "server-stateless", "caching", "http-header-validation"],
}
# About sessions, resources and client capabilities, none of which the server has or needs.
NOT_ADVERTISED = {"server-sse-multiple-streams-session", "sep-2549-resources-list-caching-hints", "sep-2549-resources-templates-list-caching-hints",
                  "sep-2575-missing-capability-http-400", "sep-2575-server-rejects-undeclared-capability"}
# It waits less than a boot takes. test_http.py has this case.
TOO_HASTY = {"sep-2575-server-sends-tools-list-changed-on-subscription"}


@pytest.fixture
def major():
    return 14


def with_token(server, token):
    """The suite sends no token, so a proxy adds one."""

    class Proxy(BaseHTTPRequestHandler):
        def forward(self):
            connection = server.connect()
            headers = {name: value.replace(f":{self.server.server_port}", f":{server.port}") for name, value in self.headers.items()}
            connection.request(self.command, self.path, self.rfile.read(int(self.headers["Content-Length"] or 0)), headers | {"Authorization": f"Bearer {token}"})
            response = connection.getresponse()
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                if name != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            while chunk := response.read1():
                self.wfile.write(chunk)

        do_GET = do_POST = do_DELETE = forward

    proxy = ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    return proxy


def test_all_that_the_server_advertises_conforms(site, tmp_path):
    site.keep("var/devmcp-access/tokens.json")
    site.add_tool("test_simple_text", "'This is a simple text response for testing.'")
    site.add_tool("test_error_handling", "throw new \\RuntimeException('This tool intentionally returns an error for testing')")
    site.add_tool("test_tool_with_progress", "(string) usleep(3_300_000)")
    site.add_tool("test_logging_tool")
    site.add_tool("test_streaming_elicitation")
    token = create_token(site, "admin")
    proxy = with_token(HttpServer(site), token)
    environment = os.environ | {"PATH": f"{CHECKOUT}/.build/node/bin:{os.environ['PATH']}", "NO_PROXY": "127.0.0.1"}
    failed = set()
    for revision, scenarios in SCENARIOS.items():
        for scenario in scenarios:
            folder = tmp_path / f"{revision}-{scenario}"
            subprocess.run([CHECKOUT / ".build/node/bin/conformance", "server", "--url", f"http://127.0.0.1:{proxy.server_port}/mcp", "--scenario", scenario,
                            "--spec-version", revision, "--output-dir", folder], env=environment, capture_output=True, timeout=120)
            checks = json.loads(next(folder.rglob("checks.json")).read_text())
            assert checks, scenario
            failed |= {(revision, check["id"], check.get("errorMessage", "")[:200]) for check in checks if check["status"] in ["FAILURE", "WARNING"] and check["id"] not in NOT_ADVERTISED | TOO_HASTY}
    proxy.shutdown()
    assert not failed, "\n".join(map(str, sorted(failed)))
