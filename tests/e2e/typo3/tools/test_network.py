import json

import pytest

from harness.client import column, records
from harness.network import REPLIES, SEARCH, SILENCE, TER, Network

FAULTS = [(500, "status 500"), (403, "credentials in auth.json"), ("<html>Sign in</html>", "not JSON"), ({"other": 1}, "Could not ask"), (SILENCE, "no reply within")]


@pytest.fixture
def network(site):
    network = Network(site)
    yield network
    network.close()


@pytest.fixture
def server(site, network):
    return site.serve(env=network.environment)


def test_docs_are_searched_for_the_installed_major_and_read(site, network, server):
    (row,) = records(server.call("search_docs", query="sets & more")["results"])
    assert network.requests[0][1] == {"q": ["sets & more"], f"filters[version][{site.major}]": ["true"], "page": ["1"]}
    page = "docs.typo3.org/m/typo3/reference-coreapi/main/en-us/ApiOverview/SiteHandling/SiteSets.html"
    assert (row["text"], row["url"]) == ("Sets ship settings & TypoScript.", f"https://{page}#site-sets")
    server.call("search_docs", query="x", version="12.4", scope="m/a", page=2)
    assert network.requests[1][1] == {"q": ["x"], "filters[version][12]": ["true"], "page": ["2"], "scope": ["m/a"]}

    network.replies[page] = '<nav>Menu</nav><main><section id="site-sets"><h2>Sets</h2><p>Use <code>name</code>,\n für all.</p><pre>a:\n  b: &lt;1</pre></section>' + "<p>Filler 😀</p>" * 2000 + "</main>"
    assert server.call("search_docs", query=row["url"])["text"] == "## Sets\n\nUse `name`, für all.\n\n```\na:\n  b: <1\n```"
    assert "".join(each["text"] for each in server.pages("search_docs", query=f"https://{page}")).count("Filler 😀") == 2000
    asked = len(network.requests)
    assert "Only pages below" in server.error("search_docs", query=f"http://127.0.0.1:{network.server.server_port}/")
    assert len(network.requests) == asked
    network.replies[SEARCH] = {"results": []}
    assert not server.call("search_docs", query="nothing")["found"]


def test_could_not_ask_is_never_not_found(site, network):
    site.serve().tools()
    server = site.serve(env=network.environment | {"DEV_MCP_TIMEOUT": "8"})
    for reply, words in [*FAULTS, (404, "status 404")]:
        network.replies = dict.fromkeys(REPLIES, reply)
        assert words in server.error("search_docs", query="sets")
        assert words in server.error("extension_info", composerName="georgringer/news")
        if reply != 404:
            assert words in server.error("extension_info", key="news")
        local = server.call("extension_info", key="site_package")
        assert local["installed"]["version"] == "1.2.0" and words in local["couldNotAsk"][0]
    network.replies = REPLIES
    assert not server.call("extension_info", key="absent")["found"] and not server.call("extension_info", composerName="acme/absent")["found"]


def test_releases_are_expanded_and_compared_with_the_installed_typo3(server):
    for arguments in [{"key": "news"}, {"composerName": "GeorgRinger/News"}]:
        answer = server.call("extension_info", **arguments)
        assert (answer["key"], answer["composerName"], answer["installed"]) == ("news", "georgringer/news", False)
        assert answer["ter"] == {"version": "99.0.0", "state": "stable", "typo3": [99], "fits": False, "date": "1970-01-02"}
        assert [(row["version"], row["fits"]) for row in records(answer["releases"])] == [("99.0.0", False), *((f"98.{minor}.0", False) for minor in [10, 9, 8, 7]), ("14.0.0", True)]


def test_a_private_mirror_replaces_packagist(site, network, server):
    manifest = json.loads(site.read("composer.json"))
    manifest["repositories"] += [{"type": "composer", "url": "https://mirror.example.com/acme/"}, {"packagist.org": False}]
    site.write("composer.json", json.dumps(manifest))
    site.write("auth.json", json.dumps({"bearer": {"mirror.example.com": "token"}}))
    network.replies["mirror.example.com/acme/packages.json"] = {"packages": {"acme/site-package": {"2.0.0": {"version": "2.0.0"}}}}
    answer = server.call("extension_info", key="site_package")
    assert (answer["repository"], column(answer["releases"], "version")) == ("mirror.example.com", ["2.0.0"])
    assert "releases" not in server.call("extension_info", key="news")
    assert {path.split("/")[0]: headers["Authorization"] for path, _, headers in network.requests} == {TER.split("/")[0]: None, "mirror.example.com": "Bearer token"}


def test_the_flag_stops_every_request(site, network):
    server = site.serve(env=network.environment | {"DEV_MCP_NO_NETWORK": "1"})
    assert "DEV_MCP_NO_NETWORK" in server.error("search_docs", query="sets")
    answer = server.call("extension_info", key="site_package")
    assert answer["installed"]["own"] and len(answer["couldNotAsk"]) == 2 and network.requests == []


@pytest.mark.parametrize("major", [14])
def test_constraints_are_judged_as_by_composer(server):
    assert server.probe("""
        mt_srand(3);
        $pick = fn(array $choices) => $choices[mt_rand(0, count($choices) - 1)];
        $number = fn(int $parts) => implode('.', array_slice([mt_rand(12, 14), mt_rand(3, 5), mt_rand(0, 2)], 0, $parts));
        $part = fn() => $pick([$pick(['^', '~', '>=', '>= ', '<', '<=', '>', '!=', '', 'v']) . $number(mt_rand(1, 3)), $number(mt_rand(1, 2)) . '.*', '*', '^' . $number(2) . '@dev']);
        for ($wrong = [], $run = 0; $run < 3000; $run++) {
            $constraint = $pick([$part(), $part() . $pick([' || ', '|', ' ', ', ']) . $part(), $number(mt_rand(1, 3)) . ' - ' . $number(mt_rand(1, 3)), $part() . ' || dev-main']);
            if (DevMcp\\Reader\\Extension\\Constraint::allows($constraint, $version = $number(3)) !== Composer\\Semver\\Semver::satisfies($version, $constraint)) {
                $wrong[] = "$version: $constraint";
            }
        }
        return array_slice($wrong, 0, 10);""") == []
