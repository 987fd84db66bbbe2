"""icon_lookup, label_lookup, component_lookup and class_describe."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

from harness.client import column, records
from harness.runtime import CHECKOUT
from harness.site import PACKAGE, Site, php_value

LABELS = "LLL:EXT:site_package/Resources/Private/Language/locallang.xlf"
QUERIES = [[part.strip() for part in line.split(" | ")] for line in Path(__file__).with_name("queries.txt").read_text().splitlines() if not line.startswith("#")]
ANSWERS = {"icon_lookup": ("matches", "identifier"), "label_lookup": ("matches", "text"), "component_lookup": ("matches", "name"), "search_changelog": ("entries", "file")}


def first_three(server, tool, query):
    answer = server.call(tool, **{"task" if tool == "task_guide" else "query": query})
    if not answer["found"]:
        return []
    return [answer["guide"], *answer.get("related", [])][:3] if tool == "task_guide" else column(answer[ANSWERS[tool][0]], ANSWERS[tool][1])[:3]


def test_questions_as_developers_put_them(server):
    results = [(tool, query, pattern, first_three(server, tool, query)) for tool, query, pattern in QUERIES]
    asked = [result for result in results if result[2] != "-"]
    wrong = [result for result in asked if not any(re.search(result[2], each) for each in result[3])]
    print(f"{len(asked) - len(wrong)} of {len(asked)}", *wrong, sep="\n")
    assert [result for result in results if result[2] == "-" and result[3]] == []
    assert len(asked) >= 60 and len(results) - len(asked) == 20 and len(wrong) <= len(asked) / 10, wrong


def test_icons_are_those_of_the_registry(real_site):
    server = real_site.serve()
    known = real_site.ask_typo3("return $container->get(TYPO3\\CMS\\Core\\Imaging\\IconRegistry::class)->getAllRegisteredIconIdentifiers();")
    for start in range(0, len(known), 200):
        assert [row["identifier"] for row in server.all_records("icon_lookup", "matches", identifiers=known[start:start + 200])] == known[start:start + 200]
    for word in ["content", "news", "arrow"]:
        assert {row["identifier"] for row in server.all_records("icon_lookup", "matches", query=word)} <= set(known)
    answer = server.call("icon_lookup", identifiers=["actions-delet", "Actions-Open", "actions-edit-delete"])
    assert not answer["found"] and [row["nearest"][0] for row in records(answer["unknown"])] == ["actions-delete", "actions-open"]
    assert column(answer["matches"], "aliasOf") == ["actions-delete"]
    assert records(server.call("icon_lookup", query="actions-delete")["matches"])[0].items() >= {"identifier": "actions-delete", "score": 100}.items()
    assert "actions-calendar" in server.call("icon_lookup", query="actions-calender")["nearest"]


def test_labels_resolve_in_typo3_to_the_text_given(real_site):
    server = real_site.serve()
    rows = [row for word in ["page", "delete", "news"] for row in server.all_records("label_lookup", "matches", query=word)]
    real_site.write("var/references.json", json.dumps([row["reference"] for row in rows]))
    texts = real_site.ask_typo3("""return array_map($container->get(TYPO3\\CMS\\Core\\Localization\\LanguageServiceFactory::class)->create('en')->sL(...),
        json_decode(file_get_contents('var/references.json')));""")
    assert len(rows) > 500 and [row for row, text in zip(rows, texts) if not " ".join(text.split()).startswith(row["text"].split("… [cut")[0])] == []


def test_labels_with_their_translations(site, server):
    site.replace(f"{PACKAGE}/Resources/Private/Language/locallang.xlf", "<body>", '<body><trans-unit id="mood"><source>Mood</source></trans-unit>')
    answer = server.call("label_lookup", keys=[f"{LABELS}:tone", "mood", f"{LABELS}:tone.clam"], language="DE")
    prefix = "site_package.messages" if site.major > 13 else LABELS
    assert [(row["reference"], row["translation"], row["missingIn"]) for row in records(answer["matches"])] == [(f"{prefix}:tone", "Tonfall", ""), (f"{prefix}:mood", "", ["de"])]
    assert records(answer["unknown"])[0]["nearest"][0] == f"{prefix}:tone.calm"
    assert column(server.call("label_lookup", query="teasers", extension="site_package")["matches"], "text") == ["Teaser"]


def test_components_exist_in_the_installed_files(site, server):
    css = site.read("vendor/typo3/cms-backend/Resources/Public/Css/backend.css")
    rows = [row for word in ["btn", "form", "table", "element", "svg", "w3"] for row in server.all_records("component_lookup", "matches", query=word)]
    assert len([row for row in rows if row["kind"] == "element"]) > 60
    for row in rows:
        if row["kind"] == "class":
            assert re.search(rf"\.{row['name']}(?![\w-])[^{{}};]*\{{", css), row
        else:
            extension, path = row["source"].removeprefix("@typo3/").split("/", 1)
            assert row["name"] in site.read(f"vendor/typo3/cms-{extension}/Resources/Public/JavaScript/{path}"), row
    answer = server.call("component_lookup", classes=["btn-default", "btn-defualt", "typo3-backend-icon"])
    assert records(answer["unknown"])[0]["nearest"][0] == "btn-default" and "identifier, size" in records(answer["matches"])[1]["detail"]


def test_classes_equal_what_reflection_says(site, server):
    files = sorted((site.root / "vendor/typo3/cms-core/Classes").rglob("*.php"))
    classes = ["TYPO3\\CMS\\Core\\" + "\\".join(file.with_suffix("").parts[len(site.root.parts) + 4:]) for file in random.Random(8).sample(files, 40)]
    expected = site.ask_typo3(f"""foreach ({php_value(classes)} as $name) {{
        $methods = array_filter((new ReflectionClass($name))->getMethods(), fn ($method) => !$method->isPrivate() && $method->isUserDefined());
        $all[$name] = array_values(array_map(fn ($method) => $method->name, $methods));
    }} return $all;""")
    for name, methods in expected.items():
        signatures = [row["signature"] for row in server.all_records("class_describe", "members", name=name)]
        found = {match[1] for signature in signatures if (match := re.match(r"(?:(?:abstract|final|static|protected|public) )*&?(\w+)\(", signature))}
        # One that PHP itself implements still shows through its interface.
        assert set(methods) <= found, name


def test_members_marks_and_what_is_gone(site, server):
    path = f"{PACKAGE}/Resources/Private/Php/Trap.php"
    site.write(path, """\ufeff<?php\r\nnamespace Acme\\Tools;\r\nuse Psr\\Log\\{LoggerInterface as Log};\r\ntouch('var/log/ran');\r\n/** Catches.\r\n * @internal */\r\n#[Tag([1])] class Trap {\r
        /** @deprecated Use open(). */ public function shut(?Log $log = null, string $mark = "{"): static { return "{$mark}"; }\r\n private $hidden; }""")
    site.replace("vendor/composer/autoload_psr4.php", "return array(", "return array('Acme\\\\Tools\\\\' => [$baseDir . '/packages/site_package/Resources/Private/Php'],")
    answer = server.call("class_describe", name="\\Acme\\Tools\\Trap->shut()")
    assert answer["signature"] == 'public function shut(?Psr\\Log\\LoggerInterface $log = null, string $mark = "{"): static'
    assert (answer["at"], answer["deprecated"], answer["internal"]) == (site.line_of(path, "shut"), "Use open().", True)
    assert not (site.root / "var/log/ran").exists()
    gone = server.call("class_describe", name="GeneralUtility::_GP")
    assert not gone["found"] and "getParsedBody" in gone["migration"]
    gone = server.call("class_describe", name="TYPO3\\CMS\\Extbase\\Object\\ObjectManager")
    assert not gone["found"] and "migration" in gone and gone["changelog"]["rows"]
    assert "TYPO3\\CMS\\Core\\Site\\SiteFinder" in server.call("class_describe", name="SiteFindr")["nearest"]


def test_an_extensions_own_repository_gets_what_files_can_give(major, runtime, tmp_path):
    root = shutil.copytree(CHECKOUT / "tests/fixture/site_package", tmp_path / "extension")
    (root / "Configuration/Icons.php").write_text("<?php return ['acme-logo' => ['source' => 'EXT:site_package/logo.svg']];")
    # Before 14 the styleguide needs five more extensions.
    needs = ["typo3/cms-backend:^14.3", "typo3/cms-styleguide"] if major > 13 else ["typo3/cms-backend:^13.4"]
    for words in [["config", "allow-plugins.typo3/*", "true"], ["require", "--dev", "--no-audit", *needs]]:
        subprocess.run(["composer", "-n", "--quiet", *words], cwd=root, check=True, env=runtime.environment(COMPOSER_ALLOW_SUPERUSER="1"))
    site = Site(root, major)
    site.runtime = runtime
    try:
        server = site.serve(command=[CHECKOUT / "php/bin/devmcp", "serve"])
        icons = server.call("icon_lookup", identifiers=["acme-logo", "actions-delete"])
        assert icons["found"] and icons["source"] == "files" and "not set up" in icons["bootError"]
        assert column(server.call("label_lookup", query="Calm")["matches"], "reference") == [f"{LABELS}:tone.calm"]
        badge = server.call("component_lookup", query="badge")
        assert ('class="badge ' in badge.get("markup", "")) == (major > 13), badge
        assert server.call("class_describe", name="CountTeasersTool::getName")["at"].startswith("Classes/Mcp/")
        assert server.call("task_guide", task="content element")["versions"] == [major]
        assert server.call("search_changelog", query="hmac")["total"] > 0
    finally:
        site.reset()
