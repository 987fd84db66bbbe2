"""application_info, get_config and flush_cache, and masking across the tools."""

import json

from harness.client import records
from harness.site import PACKAGE

MASKED = "***MASKED***"


def test_application_info(site, server):
    version, keys = site.ask_typo3("""return [(new TYPO3\\CMS\\Core\\Information\\Typo3Version())->getVersion(),
        array_keys($container->get(TYPO3\\CMS\\Core\\Package\\PackageManager::class)->getActivePackages())];""")
    info = server.call("application_info")
    extensions = records(info["extensions"])
    assert (info["typo3"], info["context"], records(info["databases"])[0]["platform"]) == (version, "Production", "SQLite")
    assert "TYPO3_CONTEXT" in info["contextNote"] and "packages" not in info
    assert sorted(each["key"] for each in extensions) == sorted(keys)
    assert [(each["key"], each["path"]) for each in extensions if each["own"]] == [("site_package", PACKAGE)]
    locked = json.loads(site.read("composer.lock"))
    assert {each["name"]: each["version"] for each in server.all_records("application_info", "packages", packages=True)} == {
        each["name"]: each["version"] for each in locked["packages"] + locked["packages-dev"]}
    assert "contextNote" not in site.serve(env={"TYPO3_CONTEXT": "Production"}).call("application_info")


def test_get_config_reaches_every_value_of_the_sites_real_configuration(site):
    site.configure({"EXTCONF/many": {f"key{n}": n for n in range(2000)}, "EXTCONF/long": "😀 line\n" * 3000, "EXTCONF/list": ["x" * 50] * 400})
    server = site.serve()

    def whole(path):
        pages = server.pages("get_config", path=path)
        if isinstance(pages[0]["value"], str):
            return "".join(page["value"] for page in pages)
        if len(pages) == 1 and "folded" not in pages[0]:
            return pages[0]["value"]
        value = {}
        for page in pages:
            value |= dict(enumerate(page["value"])) if isinstance(page["value"], list) else page["value"]
            value |= {row["path"].removeprefix(path + "/"): whole(row["path"]) for row in records(page.get("folded", {"rows": []}))}
        return value

    def leaves(value, path=""):
        if isinstance(value, (dict, list)):
            children = value.items() if isinstance(value, dict) else enumerate(value)
            return {key: leaf for name, child in children for key, leaf in leaves(child, f"{path}/{name}").items()}
        return {path: value}

    ours, real = leaves(whole("")), leaves(site.ask_typo3("""
        array_walk_recursive($GLOBALS['TYPO3_CONF_VARS'], fn(&$value) => $value = $value instanceof UnitEnum ? ltrim(var_export($value, true), chr(92)) : $value);
        return $GLOBALS['TYPO3_CONF_VARS'];"""))
    assert ours.keys() == real.keys()
    assert {path for path in real if ours[path] != real[path]} == {"/SYS/encryptionKey", "/BE/installToolPassword"}


def test_get_config_answers_the_usual_questions(site, server):
    assert server.call("get_config")["features"]["acme.teasers"] is True
    defaults = server.call("get_config", extension="site_package")
    assert defaults["value"] == {"teaserColour": "teal", "deeplApiKey": ""}
    assert server.call("get_config", path="/sys/SITENAME/")["value"] == "Acme"
    assert server.call("get_config", path="SC_OPTIONS/ext/install")["found"]
    assert server.call("get_config", path="HTTP/proxy")["value"] is None
    assert server.call("get_config", path="SYS/sitenam")["nearest"][0] == "sitename"
    assert server.call("get_config", extension="site-package")["nearest"][0] == "site_package"


def test_no_marker_and_no_hash_is_in_any_answer(site):
    site.configure({
        "SYS/encryptionKey": "marker-one-key", "MAIL/dsn": "smtp://me:marker%2Ftwo-x@mail.example.com", "HTTP/proxy": "http://me:marker-three@proxy.example.com",
        "EXTENSIONS/site_package": {"deeplApiKey": "marker-four", "passwordPolicy": "strict", "nested": {"password": "db"}, "db": "db"}})
    site.append("config/sites/main/settings.yaml", "acme.newsletter.apiKey: marker-five\n")
    site.ask_typo3("""$container->get(TYPO3\\CMS\\Core\\Log\\LogManager::class)->getLogger('acme')->error('Failed',
        ['exception' => new RuntimeException('marker-one-key marker/two-x marker-three marker-four marker-five'), 'password' => 'marker-six']);""")
    site.sql("UPDATE pages SET title = ? WHERE uid = 2", "x" * 590 + "marker-four" + "y" * 30_000)
    site.sql("INSERT INTO be_sessions (ses_id, ses_data) VALUES ('marker-seven', 'marker-eight')")
    site.sql("""UPDATE be_users SET mfa = '{"totp":{"secret":"marker-nine"}}'""")
    server = site.serve()
    calls = [("get_config", {"path": path, "full": True}) for path in ["", "SYS", "SYS/encryptionKey", "MAIL", "HTTP", "BE", "EXTENSIONS"]]
    calls += [("database_query", {"query": query}) for query in [
        "SELECT password AS p, mfa AS m FROM be_users", "SELECT 'x' || password FROM be_users", "SELECT * FROM be_sessions", "SELECT * FROM pages", "SELECT nope('marker-one-key')"]]
    calls += [("read_log_entries", {"full": True}), ("last_error", {"full": True})]
    for tool, arguments in calls:
        answer = json.dumps(server.result(tool, **arguments))
        assert "marker" not in answer and "$argon" not in answer, (tool, arguments)
    assert server.call("get_config", extension="site_package")["value"] == {"deeplApiKey": MASKED, "passwordPolicy": "strict", "nested": {"password": MASKED}, "db": "db"}
    assert server.call("get_config", path="MAIL/dsn")["value"] == f"smtp://{MASKED}@mail.example.com"
    assert server.call("tca_schema", table="be_users", field="password")["config"]["type"] == "password"

    site.replace("config/system/additional.php", "<?php", "<?php $a = ['password' => 'marker-ten-x' 'marker-ten-x'];")
    site.append("config/system/additional.php", "$b = ['apiKey' => 'marker-one-key'];")
    assert "marker" not in server.result("last_error", full=True)["text"]


def test_flush_cache_flushes_the_sites_caches(site, server):
    with site.web_server() as fetch:
        assert "First teaser" in fetch("/")[1]
        site.sql("UPDATE tt_content SET header = 'Renamed' WHERE uid = 1")
        assert "First teaser" in fetch("/")[1]
        assert server.call("flush_cache", group="pages")["flushed"] == "pages"
        assert "Renamed" in fetch("/")[1]
        for cache in [*site.root.glob("var/cache/code/di/*.php"), *site.root.glob("var/cache/code/core/*.php")]:
            cache.write_text("<?php broken(")
        assert fetch("/")[0] != 200
        server.call("flush_cache")
        assert fetch("/")[0] == 200
    assert "no cache group" in server.error("flush_cache", group="nope")
    assert "not the name" in server.error("flush_cache", group="all --help")
    site.append(f"{PACKAGE}/ext_localconf.php", "$a = ;")
    assert "only a part" in server.error("flush_cache")
