"""OAuth, with the sign-in and the consent in the real backend."""

import asyncio
import hashlib
import html
import json
import os
import re
import shutil
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx2
import pytest
from mcp import Client
from mcp.client.auth import AuthorizationCodeResult, OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import OAuthClientMetadata
from playwright.async_api import async_playwright

from harness.backend import PASSWORD, Backend, add_editor
from harness.http import HttpServer

NAME = '<img src=x onerror="document.title=1">{f:debug()} & Co'
CALLBACK = "http://127.0.0.1:9/callback"
VERIFIER = "v" * 50
CHALLENGE = urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


@pytest.fixture
def server(site):
    site.keep("var/devmcp-access/tokens.json")
    add_editor(site)
    site.configure({"SYS/trustedHostsPattern": "localhost:\\d+"})
    with site.web_server() as fetch:
        # Another site than the server's, as far as cookies go.
        server = HttpServer(site, f"--backend-url={fetch.origin.replace('127.0.0.1', 'localhost')}/typo3")
        server.backend = fetch.origin.replace("127.0.0.1", "localhost")
        yield server


class Storage:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


def test_the_official_client_signs_in_through_a_browser(server):
    arrived = {}

    class Callback(BaseHTTPRequestHandler):
        def do_GET(self):
            arrived.update(parse_qsl(urlsplit(self.path).query))
            self.send_response(200)
            self.end_headers()

    callback = HTTPServer(("127.0.0.1", 0), Callback)
    threading.Thread(target=callback.serve_forever, daemon=True).start()

    async def sign_in(url):
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium") or shutil.which("google-chrome"), args=["--no-proxy-server"])
            page = await browser.new_page()
            page.set_default_timeout(90_000)
            await page.goto(url)
            await page.fill("#t3-username", "editor")
            await page.fill("#t3-password", PASSWORD)
            await page.click("#t3-login-submit")
            consent = page.frame_locator("#typo3-contentIframe")
            assert await consent.locator("bdi").inner_text() == NAME and await consent.locator("form img").count() == 0
            assert await consent.locator("input:checked").count() == 2 and await consent.locator("#system").count() == 0
            if picture := os.environ.get("DEV_MCP_TEST_SCREENSHOT"):
                await page.screenshot(path=picture)
            await consent.get_by_role("button", name="Allow").click()
            await page.wait_for_url("**/callback?*")
            await browser.close()

    async def result():
        return AuthorizationCodeResult(**arrived)

    async def ask():
        metadata = OAuthClientMetadata(client_name=NAME, redirect_uris=[f"http://127.0.0.1:{callback.server_port}/callback"])
        auth = OAuthClientProvider(f"{server.origin}/mcp", metadata, Storage(), sign_in, result)
        async with httpx2.AsyncClient(auth=auth, trust_env=False, timeout=90) as http, Client(streamable_http_client(f"{server.origin}/mcp", http_client=http), mode="legacy") as client:
            return await client.call_tool("page_describe", {})

    assert asyncio.run(ask()).structured_content["title"] == "About"
    callback.shutdown()


def test_what_must_fail_fails(site, server):
    def register(*uris):
        return server.request("POST", "/register", json.dumps({"client_name": "Tests", "redirect_uris": uris}))

    client, backend = register(CALLBACK).json["client_id"], Backend(server.backend, "editor")

    def authorize(**changes):
        query = {"response_type": "code", "client_id": client, "redirect_uri": CALLBACK, "code_challenge": CHALLENGE, "code_challenge_method": "S256", "state": "a&b"}
        return server.request("GET", "/authorize?" + urlencode(query | changes))

    def decide(**form):
        page = backend.open(authorize().headers["Location"].removeprefix(server.backend))
        return backend.redirect(html.unescape(re.search(r'<form action="([^"]+)', page)[1]), form).removeprefix(server.origin)

    def back(reply):
        assert reply.headers["Location"].startswith(CALLBACK + "?")
        return dict(parse_qsl(urlsplit(reply.headers["Location"]).query))

    def new_code():
        return back(server.request("GET", decide(**{"allow": 1, "scopes[reference]": 1, "scopes[system]": 1})))["code"]

    def exchange(code, **changes):
        return server.form("/token", **{"grant_type": "authorization_code", "client_id": client, "code": code, "code_verifier": VERIFIER, "redirect_uri": CALLBACK} | changes).json

    def refresh(tokens):
        return server.form("/token", grant_type="refresh_token", client_id=client, refresh_token=tokens["refresh_token"]).json

    def works(tokens):
        return server.rpc(tokens["access_token"], "ping").status == 200

    assert [register(uri).status for uri in ["http://other.example/", "javascript:alert(1)", "https://a.example/#b", "cursor://app/callback"]] == [400, 400, 400, 201]
    foreign = authorize(redirect_uri="https://other.example/callback")
    assert foreign.status == 400 and "Location" not in foreign.headers
    assert back(authorize(code_challenge_method="plain"))["error"] == "invalid_request" and back(authorize(resource="https://other.example"))["error"] == "invalid_target"
    question = dict(parse_qsl(urlsplit(authorize().headers["Location"]).query))["question"]
    assert server.request("GET", f"/consented?consent={question}").status == 400
    denial = decide(deny=1)
    assert back(server.request("GET", denial)) == {"error": "access_denied", "state": "a&b", "iss": server.origin} and server.request("GET", denial).status == 400

    code = new_code()
    assert exchange(code, client_id="forgotten")["error"] == "invalid_client"
    assert exchange(code, code_verifier="w" * 50)["error"] == exchange(code)["error"] == "invalid_grant"
    code = new_code()
    tokens = exchange(code)
    assert tokens["scope"] == "reference" and works(tokens)
    assert exchange(code)["error"] == "invalid_grant" and not works(tokens)

    first = exchange(new_code())
    second = refresh(first)
    assert works(second) and not works(first)
    assert refresh(first)["error"] == "invalid_grant" and not works(second)

    tokens = exchange(new_code())
    store = json.loads(site.read(path := "var/devmcp-access/tokens.json"))
    store["grants"][-1]["oauth"]["spentHashes"] += ["spent"] * 2999
    site.write(path, json.dumps(store))
    assert works(tokens) and refresh(tokens)["error"] == "invalid_grant" and not works(tokens)

    tokens = exchange(new_code())
    site.sql("UPDATE be_users SET crdate = crdate + 1 WHERE username = 'editor'")
    assert not works(tokens)

    tokens = exchange(new_code())
    assert server.form("/revoke", token=tokens["refresh_token"]).status == 200 and not works(tokens)
