"""Tokens, and the guards of the HTTP server. Everything here stays on loopback."""

import asyncio
import hashlib
import json
import shutil
import ssl
import subprocess
from base64 import urlsafe_b64encode

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from harness.backend import add_admin, add_editor
from harness.client import MODERN
from harness.http import MCP_HEADERS, HttpServer, create_token
from harness.site import free_port

STORE = "var/devmcp-access/tokens.json"


@pytest.fixture(autouse=True)
def no_tokens_stay(site):
    site.keep(STORE)


def test_a_token_is_its_user_within_its_scopes_until_it_is_revoked(site):
    uid = add_editor(site)
    admin, editor, narrow = create_token(site, "admin", "--name=CI"), create_token(site, uid), create_token(site, "admin", "--scopes=reference")
    shutil.rmtree(site.root / "var/devmcp")
    server = HttpServer(site)
    assert server.call(admin, "tca_schema", table="pages").json["result"]["structuredContent"]["found"]
    assert server.call(editor, "server_scope").json["result"]["structuredContent"]["user"] == "editor"
    assert "tca_schema" not in server.rpc(editor, "tools/list").text.replace("tca_schema,", "") and server.call(editor, "tca_schema", field="uid").status == 403
    assert '"tool":"tca_schema","arguments":["field"]' in site.read("var/log/devmcp.log")
    refused = server.call(narrow, "flush_cache")
    assert refused.status == 403 and 'error="insufficient_scope", scope="reference write system"' in refused.headers["WWW-Authenticate"]
    for token in [None, "devmcp_guess", admin[:-1]]:
        refused = server.rpc(token, "ping")
        assert refused.status == 401 and f'resource_metadata="{server.origin}/.well-known/oauth-protected-resource/mcp"' in refused.headers["WWW-Authenticate"]

    listed = site.run("vendor/bin/devmcp", "token", "list").stdout.splitlines()
    kept = site.read(STORE) + site.read("var/log/devmcp.log") + "".join(listed)
    assert len(listed) == 3 and '"CI"' in listed[0] and not any(token in kept for token in [admin, editor, narrow])
    assert f'"transport":"http, token {listed[0].split()[0]}","tool":"tca_schema"' in kept
    assert site.run("vendor/bin/devmcp", "token", "revoke", listed[0].split()[0]).returncode == 0
    site.sql(f"UPDATE be_users SET disable = 1 WHERE uid = {uid}")
    assert [server.call(token, "server_scope").status for token in [admin, editor, narrow]] == [401, 401, 200]
    assert site.run("vendor/bin/devmcp", "token", "create", "--user=editor").returncode == 2


def test_the_first_format_of_the_store_opens_and_no_other_is_overwritten(site):
    [(admin,)] = site.sql("SELECT uid FROM be_users WHERE username = 'admin'")

    def grant(token, expires):
        digest = urlsafe_b64encode(hashlib.sha256(token.encode()).digest()).decode().rstrip("=")
        return {"id": token, "name": "", "user": admin, "username": "admin", "scopes": ["reference"], "expires": expires, "accessHash": digest}

    site.write(STORE, json.dumps({"format": 1, "grants": [grant("current", 2**32), grant("expired", 1)], "clients": []}))
    server = HttpServer(site)
    assert [server.rpc(token, "ping").status for token in ["current", "expired"]] == [200, 401]
    stored = site.read(STORE)
    assert site.run("vendor/bin/devmcp", "token", "revoke", "unknown").returncode != 0 and site.read(STORE) == stored
    for content, cause in [('{"format": 3}', "later version"), ('{"format": 1, "gra', "Restore it")]:
        site.write(STORE, content)
        assert cause in site.run("vendor/bin/devmcp", "token", "create", "--user=admin").stderr and site.read(STORE) == content
        assert server.rpc("current", "ping").status == 503


def test_a_token_belongs_to_the_person_and_not_to_the_uid(site):
    uid = add_editor(site)
    site.sql(f"UPDATE be_users SET crdate = 1000 WHERE uid = {uid}")
    token, of_format_1 = create_token(site, uid), create_token(site, uid)
    store = json.loads(site.read(STORE))
    del store["grants"][1]["created"]
    site.write(STORE, json.dumps(store | {"format": 1}))
    server = HttpServer(site)

    def statuses_with(user):
        site.sql(f"UPDATE be_users SET {user} WHERE uid = {uid}")
        return [server.rpc(each, "ping").status for each in [token, of_format_1]]

    assert statuses_with("username = 'boss', admin = 1") == [401, 401]
    refused = server.call(token, "database_query", query="SELECT 1")
    assert refused.status == 401 and "another person" in refused.text and "boss" not in refused.text
    assert 'scope="reference content write system"' in refused.headers["WWW-Authenticate"]
    assert statuses_with("username = 'editor', admin = 0") == [200, 200]
    migrated = json.loads(site.read(STORE))
    assert (migrated["format"], [grant["created"] for grant in migrated["grants"]]) == (2, [1000, 1000])
    assert statuses_with("crdate = 2000, admin = 1") == [401, 401]


def test_host_origin_size_and_rates(site):
    token, other = create_token(site, "admin"), create_token(site, "admin")
    server = HttpServer(site)
    for headers, status in [({"Host": f"localhost:{server.port}", "Origin": server.origin}, 200), ({"Host": "rebound.example"}, 403), ({"Host": "localhost:1"}, 403),
                            ({"Origin": "https://other.example"}, 403), ({"Origin": "null"}, 403)]:
        assert server.rpc(token, "ping", **headers).status == status, headers
    authorized = MCP_HEADERS | {"Authorization": f"Bearer {token}"}
    assert server.request("POST", "/mcp", "[" * 200, authorized).json["error"]["code"] == -32700
    connection = server.connect()
    connection.putrequest("POST", "/mcp")
    for name, value in (authorized | {"Transfer-Encoding": "chunked"}).items():
        connection.putheader(name, value)
    # The body never ends, so only counting can have refused it.
    connection.endheaders(b"100001\r\n" + b" " * 0x100001)
    assert connection.getresponse().status == 413

    guesses = [server.rpc("guess", "ping") for _ in range(30)]
    assert [each.status for each in guesses[:20]] == [401] * 20 and guesses[-1].status == 429 and int(guesses[-1].headers["Retry-After"]) > 0
    statuses = (server.request("GET", "/mcp", headers=authorized) for _ in range(5_000))
    count, limited = next((count, each) for count, each in enumerate(statuses) if each.status == 429)
    assert count > 590 and limited.headers["Retry-After"] and server.rpc(other, "ping").status == 200


def test_it_starts_only_where_it_is_safe(site, tmp_path):
    assert "--allow-production" in HttpServer(site, TYPO3_CONTEXT="Production/Staging").stderr()
    assert HttpServer(site, "--allow-production", TYPO3_CONTEXT=None).origin.startswith("http://127.0.0.1:")
    assert "needs TLS" in HttpServer(site, "--http=0.0.0.0:1").stderr()
    token, port = create_token(site, "admin"), free_port()
    proxied = HttpServer(site, "--trust-proxy=127.0.0.0/8", "--url=https://mcp.ddev.site", port=port)
    assert [proxied.rpc(token, "ping", Host="mcp.ddev.site", **headers).status for headers in [{"X-Forwarded-Proto": "https"}, {"X-Forwarded-Proto": "http"}, {}]] == [200, 403, 403]
    untrusting = HttpServer(site, "--trust-proxy=127.0.0.2", "--url=https://mcp.ddev.site", port=free_port())
    assert untrusting.rpc(token, "ping", **{"Host": "mcp.ddev.site", "X-Forwarded-Proto": "https"}).status == 403
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "cert", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"],
                   cwd=tmp_path, check=True, capture_output=True)
    secure = HttpServer(site, f"--tls-cert={tmp_path}/cert", f"--tls-key={tmp_path}/key", tls=ssl.create_default_context(cafile=tmp_path / "cert"))
    assert secure.origin.startswith("https://") and secure.rpc(token, "ping").status == 200


def test_eight_clients_of_both_eras_get_their_own_answers_as_their_own_users(site):
    tokens = {f"user{number}": create_token(site, add_admin(site, f"user{number}")) for number in range(8)}
    server = HttpServer(site)

    async def ask(name, token):
        async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=90) as http:
            async with Client(streamable_http_client(f"{server.origin}/mcp", http_client=http), mode="legacy" if name < "user4" else "auto") as client:
                assert client.protocol_version == ("2025-11-25" if name < "user4" else "2026-07-28")
                code = "usleep(random_int(0, 30000)); return $GLOBALS['BE_USER']->user['username'] . ' %s';"
                results = await asyncio.gather(*(client.call_tool("probe", {"code": code % f"{name} {number}"}) for number in range(6)))
                assert [result.content[0].text for result in results] == [f"{name} {name} {number}" for number in range(6)]

    async def all_at_once():
        await asyncio.gather(*(ask(*each) for each in tokens.items()))

    asyncio.run(all_at_once())


def test_a_subscriber_hears_of_a_new_tool(site):
    token = create_token(site, "admin")
    server = HttpServer(site)
    server.rpc(token, "tools/list")
    listen = {"jsonrpc": "2.0", "id": 1, "method": "subscriptions/listen", "params": {"_meta": MODERN, "notifications": {"toolsListChanged": True}}}
    connection = server.connect()
    connection.request("POST", "/mcp", json.dumps(listen), MCP_HEADERS | {"Authorization": f"Bearer {token}", "MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "subscriptions/listen"})
    stream = connection.getresponse()
    site.add_tool("newcomer")
    assert any(b"notifications/tools/list_changed" in stream.readline() for _ in range(20))
