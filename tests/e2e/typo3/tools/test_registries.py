import json
import re

from harness.client import column, records
from harness.site import PACKAGE

MIDDLEWARES = f"{PACKAGE}/Configuration/RequestMiddlewares.php"


def test_middlewares_are_in_the_order_that_core_runs_them(real_site):
    real_site.write(MIDDLEWARES, """<?php return ['frontend' => [
        'acme/late' => ['target' => 'Acme\\Late', 'after' => ['typo3/cms-frontend/page-resolver']],
        'typo3/cms-frontend/timetracker' => ['disabled' => true],
        'typo3/cms-frontend/eid' => ['after' => ['typo3/cms-frontend/site']],
    ]];""")
    real_site.forget_caches()
    server = real_site.serve()
    for stack in ["frontend", "backend", "core"]:
        expected = real_site.ask_typo3(f"return array_reverse([...$container->get(TYPO3\\CMS\\Core\\Http\\MiddlewareStackResolver::class)->resolve('{stack}')]);")
        rows = server.all_records("middleware_stack", "middlewares", stack=stack)
        assert [(row["identifier"], row["class"]) for row in rows if row["position"] != "disabled"] == list(expected.items())

    def one(search):
        return records(server.call("middleware_stack", search=search)["middlewares"])[0]

    assert {"extension": "site_package", "after": "typo3/cms-frontend/page-resolver", "at": f"{MIDDLEWARES}:2"}.items() <= one("acme/late").items()
    assert {"position": "disabled", "extension": "frontend, changed by site_package"}.items() <= one("timetracker").items()
    # Core merges lists by index, so the first entry is replaced.
    assert one("/eid")["after"] == "typo3/cms-frontend/site"
    assert "staleCache" not in server.call("middleware_stack")
    real_site.replace(MIDDLEWARES, "true", "false")
    assert "staleCache" in server.call("middleware_stack")


def test_listeners_are_in_the_order_that_core_calls_them(site, server):
    site.add_class("Event/Shipped", "class Shipped implements \\Stringable { public function __toString(): string { return ''; } public function delay(?int $days = 2): void {} }")
    site.replace(f"{PACKAGE}/Classes/Event/Shipped.php", "namespace Acme\\SitePackage", "namespace Acme\\SitePackage\\Event")
    site.add_class("Heard", """final class Heard {
        #[AsEventListener('c', event: \\Stringable::class)] public function inherited($event): void {}
        #[AsEventListener('a', after: 'b')] public function late(\\Acme\\SitePackage\\Event\\Shipped $event): void {}
        #[AsEventListener('b')] public function early(\\Acme\\SitePackage\\Event\\Shipped $event): void {}
        #[AsEventListener('d', event: 'Acme\\Misspelt')] public function never($event): void {} }""")
    site.forget_caches()
    expected = site.ask_typo3("""return array_column([...$container->get(TYPO3\\CMS\\Core\\EventDispatcher\\ListenerProvider::class)
        ->getListenersForEvent(new Acme\\SitePackage\\Event\\Shipped())], 1);""")
    event = server.call("list_events", event="shipped")
    assert column(event["listeners"], "listener") == [f"Acme\\SitePackage\\Heard::{method}" for method in expected] and len(expected) == 3
    assert column(event["listeners"], "at")[0] == site.line_of(f"{PACKAGE}/Classes/Heard.php", "early")
    assert "delay(?int $days = 2): void" in event["methods"]
    assert "never called" in server.call("list_events", event="Misspelt")["note"]
    assert column(server.call("list_events", listener="acme/teaser")["listeners"], "event") == ["TYPO3\\CMS\\Core\\Page\\Event\\BeforeStylesheetsRenderingEvent"]
    assert all(row["listeners"] for row in server.all_records("list_events", "events", withListenersOnly=True))


def test_every_event_that_the_sources_dispatch_is_listed(real_site):
    listed = {row["event"].rsplit("\\")[-1] for row in real_site.serve().all_records("list_events", "events")}
    files = [file for folder in ["typo3", "georgringer", "b13", "bk2k", "friendsoftypo3"] for file in (real_site.root / "vendor" / folder).glob("*/Classes/**/*.php")]
    dispatched = {name for file in files for name in re.findall(r"ispatcher[\w:()]*->dispatch\(\s*new (\w+)\(", file.read_text())}
    assert len(dispatched) > 100 and (dispatched & {file.stem for file in files}) - listed == set()


def test_backend_modules(real_site):
    modules, routes = real_site.ask_typo3("""
        $modules = $container->get(TYPO3\\CMS\\Backend\\Module\\ModuleRegistry::class)->getModules();
        $routes = $container->get(TYPO3\\CMS\\Backend\\Routing\\Router::class)->getRoutes();
        return [array_map(fn($each) => [$each->getParentIdentifier(), $each->getPath(), $each->getAccess()], $modules), array_map(fn($each) => $each->getPath(), [...$routes])];""")
    server = real_site.serve()
    rows = server.all_records("backend_modules", "modules")
    assert [(row["identifier"], [row["parent"], row["path"], row["access"]]) for row in rows] == list(modules.items())
    ours = {row["route"]: row["path"] for identifier in modules for row in server.all_records("backend_modules", "routes", identifier=identifier)}
    assert len(ours) > 30 and ours.items() <= routes.items()
    assert column(server.call("backend_modules", search="news")["modules"], "extension") == ["news"]


def test_commands(real_site):
    expected = set(re.findall(r"^  ([a-z][\w:-]*)  ", real_site.typo3("list"), re.MULTILINE))
    server = real_site.serve()
    assert {row["name"] for row in server.all_records("list_commands", "commands")} - {"completion"} == expected - {"completion"}
    flush = server.call("list_commands", name="cache:flush")
    assert (flush["synopsis"], flush["extension"]) == (json.loads(real_site.typo3("help", "cache:flush", "--format=json"))["usage"][0], "core")
    assert server.call("list_commands", name="cache:flsh")["nearest"][0] == "cache:flush"
