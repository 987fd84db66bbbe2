from harness.client import column, records
from harness.site import PACKAGE, SET

SITE = "config/sites/main"


def test_site_info(site, server):
    (main,) = server.call("site_info")["sites"]
    assert (main["site"], main["base"], main["rootPageId"], main["rootPage"], main["sets"]) == ("main", "/", 1, "Home", ["acme/main"])
    assert column(main["baseVariants"], "base") == ["https://staging.example.com/"]
    assert {"id": 1, "base": "/de/", "fallbackType": "fallback", "fallbacks": [0]}.items() <= records(main["languages"])[1].items()
    assert main["errorHandling"]["rows"] == [[404, "Page", "t3://page?uid=4", "Not found"]]
    assert main["routeEnhancers"] == {"Feed": {"type": "PageType", "map": {"feed.xml": 9818}}}
    assert site.serve(env={"TYPO3_CONTEXT": "Production/Staging"}).call("site_info")["sites"][0]["base"] == "https://staging.example.com/"


def test_a_site_cache_that_is_older_than_the_file_is_named(site, server):
    site.typo3("site:list")
    assert "staleCache" not in server.call("site_info")
    site.replace(f"{SITE}/config.yaml", "feed.xml", "rss.xml")
    answer = server.call("site_info", site="main")
    assert answer["routeEnhancers"]["Feed"]["map"] == {"rss.xml": 9818} and "flush_cache" in answer["staleCache"]


def test_sets_and_settings_equal_those_of_core(real_site):
    sets, values = real_site.ask_typo3("""
        $site = $container->get(TYPO3\\CMS\\Core\\Site\\SiteFinder::class)->getSiteByIdentifier('extensions');
        $sets = $container->get(TYPO3\\CMS\\Core\\Site\\Set\\SetRegistry::class)->getSets(...$site->getSets());
        $keys = array_column(array_merge(...array_column($sets, 'settingsDefinitions')), 'key');
        return [array_column($sets, 'name'), array_combine($keys, array_map($site->getSettings()->get(...), $keys))];""")
    server = real_site.serve()
    assert [row["set"] for row in server.all_records("site_sets", "sets", site="extensions")] == sets
    ours = [(row["key"], row["value"]) for row in server.all_records("site_sets", "settings", site="extensions", includeSettings=True)]
    assert len(ours) == len(dict(ours)) > 100
    assert {key: dict(ours)[key] for key in values} == {key: "" if value in (None, []) else value for key, value in values.items()}


def test_who_set_each_setting(site, server):
    settings = {row["key"]: row for row in server.all_records("site_sets", "settings", site="main", includeSettings=True)}
    assert settings["acme.greeting"] == {"key": "acme.greeting", "value": "Welcome", "default": "Hello", "setBy": "site", "at": f"{SITE}/settings.yaml:1"}
    assert {"value": 3, "setBy": "acme/main", "at": f"{SET}/settings.yaml:1"}.items() <= settings["styles.content.defaultHeaderType"].items()
    assert {"setBy": "default", "at": site.line_of(f"{SET}/settings.definitions.yaml", "teaserLimit")}.items() <= settings["acme.teaserLimit"].items()
    site.write(f"{SITE}/settings.yaml", "# nested\r\nacme:\r\n  teaserLimit: 7\r\n")
    assert {"value": 7, "at": f"{SITE}/settings.yaml:3"}.items() <= records(server.call("site_sets", search="teaserLimit")["settings"])[0].items()


def test_misspelt_settings_and_invalid_sets(site, server):
    site.write(f"{SITE}/settings.yaml", "acme.greting: Hi\nacme.teaserLimit: many\n")
    site.write(f"{PACKAGE}/Configuration/Sets/Needy/config.yaml", "name: acme/needy\nlabel: Needy\ndependencies: [acme/absent]\n")
    site.write(f"{PACKAGE}/Configuration/Sets/Broken/config.yaml", "name: acme/broken\nlabel: 'open\n")
    answer = server.call("site_sets")
    problems = {row["name"]: row for row in records(answer["problems"])}
    assert "Nearest: acme.greeting" in problems["acme.greting"]["problem"] and problems["acme.greting"]["at"] == f"{SITE}/settings.yaml:1"
    assert "no valid int" in problems["acme.teaserLimit"]["problem"]
    needy, broken = records(answer["invalidSets"])
    assert needy["set"] == "acme/needy" and "acme/absent" in needy["reason"]
    assert broken["at"].startswith(f"{PACKAGE}/Configuration/Sets/Broken/config.yaml:")
