"""A server over HTTP, and plain requests to it."""

import http.client
import json
import re
import subprocess
import tempfile
import urllib.parse
from types import SimpleNamespace

from .client import eventually

MCP_HEADERS = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream", "MCP-Protocol-Version": "2025-11-25"}


def create_token(site, user, *options):
    done = site.run("vendor/bin/devmcp", "token", "create", f"--user={user}", *options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


class HttpServer:
    """It ends with the test, like the site's other clients."""

    def __init__(self, site, *options, port=0, tls=None, **variables):
        self.errors, self.tls = tempfile.TemporaryFile(), tls
        command = [site.runtime.php, "vendor/bin/devmcp", "serve", f"--http={port}", *options]
        environment = site.runtime.environment(**{"TYPO3_CONTEXT": "Development"} | variables)
        self.process = subprocess.Popen(command, cwd=site.root, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=self.errors)
        site.clients.append(self)
        eventually(lambda: "Listening" in self.stderr() or self.process.poll() is not None, 90)
        self.origin = (re.search(r"Listening on (\S+)/mcp", self.stderr()) or [None, None])[1]
        self.port = port or self.origin and int(self.origin.rsplit(":", 1)[1])

    def connect(self):
        return http.client.HTTPSConnection("127.0.0.1", self.port, context=self.tls) if self.tls else http.client.HTTPConnection("127.0.0.1", self.port, timeout=90)

    def request(self, method, path, body=None, headers=None):
        connection = self.connect()
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        return SimpleNamespace(status=response.status, headers=response.headers, text=text, json=json.loads(text) if text.startswith("{") else None)

    def rpc(self, token, method, params=None, **headers):
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}})
        return self.request("POST", "/mcp", body, MCP_HEADERS | ({"Authorization": f"Bearer {token}"} if token else {}) | headers)

    def call(self, token, tool, /, **arguments):
        return self.rpc(token, "tools/call", {"name": tool, "arguments": arguments})

    def form(self, path, **fields):
        return self.request("POST", path, urllib.parse.urlencode(fields), {"Content-Type": "application/x-www-form-urlencoded"})

    def stderr(self):
        self.errors.seek(0)
        return self.errors.read().decode()

    def close(self):
        self.process.terminate()
        self.process.wait(30)
        print(self.stderr(), end="")
