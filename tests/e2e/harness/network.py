"""A server on loopback that plays docs.typo3.org, the TER and Packagist."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from .site import ADDITIONAL

SILENCE = object()
TER = "extensions.typo3.org/api/v1/extension/news"
SEARCH = "docs.typo3.org/search/suggest"
REPLIES = {
    SEARCH: {"results": [{
        "snippet_title": "Site sets", "snippet_content": "Sets ship settings &amp; TypoScript.", "manual_title": "TYPO3 Explained",
        "manual_slug": "m/typo3/reference-coreapi/main/en-us", "relative_url": "ApiOverview/SiteHandling/SiteSets.html", "fragment": "site-sets",
    }]},
    TER: [{"meta": {"composer_name": "georgringer/news"}, "current_version": {"number": "99.0.0", "state": "stable", "typo3_versions": [99], "upload_date": 86400}}],
    "repo.packagist.org/packages.json": {"metadata-url": "/p2/%package%.json"},
    "repo.packagist.org/p2/georgringer/news.json": {"minified": "composer/2.0", "packages": {"georgringer/news": [
        {"version": "99.0.0", "require": {"typo3/cms-core": "^99.0"}, "extra": {"typo3/cms": {"extension-key": "news"}}},
        *({"version": f"98.{minor}.0"} for minor in [10, 9, 8, 7]),
        {"version": "97.0.0", "require": "__unset"},
        {"version": "14.0.0", "require": {"typo3/cms-core": "^13.4 || ^14.0"}},
    ]}},
}


class Network:
    """Every request of the site's HTTP client lands here, with its host as the first part of the path."""

    def __init__(self, site):
        self.replies, self.requests, self.closing = dict(REPLIES), [], threading.Event()
        network = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                network.requests.append((url.path[1:], parse_qs(url.query), self.headers))
                reply = network.replies.get(url.path[1:], 404)
                if reply is SILENCE:
                    network.closing.wait()
                    return
                self.send_response(reply if isinstance(reply, int) else 200)
                self.end_headers()
                self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        site.configure({"HTTP/proxy": ""})
        site.append(ADDITIONAL, f"""$GLOBALS['TYPO3_CONF_VARS']['HTTP']['handler'][] = GuzzleHttp\\Middleware::mapRequest(fn($request) => $request->withUri(
            $request->getUri()->withScheme('http')->withHost('127.0.0.1')->withPort({self.server.server_port})->withPath('/' . $request->getUri()->getHost() . $request->getUri()->getPath())));\n""")
        self.environment = {"COMPOSER_HOME": str(site.root / "var/composer"), "COMPOSER_AUTH": None, "no_proxy": "127.0.0.1"}

    def close(self):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()
