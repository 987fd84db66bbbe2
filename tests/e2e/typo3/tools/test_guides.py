"""Wrong advice is worse than none."""

import re

from harness.backend import Backend, add_admin
from harness.client import column, records
from harness.runtime import CHECKOUT
from harness.site import PACKAGE

GUIDES = {file.read_text().split("\n")[0][2:]: file.read_text() for file in (CHECKOUT / "Resources/Private/Guides").glob("*.md")}
LABELS = "LLL:EXT:site_package/Resources/Private/Language/locallang.xlf"
UTILITY = "\\TYPO3\\CMS\\Core\\Utility\\ExtensionManagementUtility"
EXTBASE = "\\TYPO3\\CMS\\Extbase\\Utility\\ExtensionUtility"


def test_all_that_a_guide_names_exists_in_this_major(site, server):
    files = [file for file in (site.root / "vendor/typo3").rglob("*") if file.suffix in [".php", ".yaml", ".typoscript", ".html", ".json", ".xlf"] and "Documentation" not in file.parts]
    source = "\n".join(file.read_text(errors="replace") for file in files)
    tools = server.tools()
    assert 8 <= len(GUIDES) <= 10
    for title, text in GUIDES.items():
        answer = server.call("task_guide", task=title)
        rows = records(answer["steps"]) + records(answer["pitfalls"])
        assert answer["guide"] == title and answer["work"] and len(rows) == len(re.findall(rf"^- \[[\d ]*{site.major}", text, re.MULTILINE))
        for row in rows:
            assert str(site.major) in row["versions"] and row["verify"] in tools, row
            for name in re.findall("`(.*?)`", " ".join(row.values())):
                assert server.call("class_describe", name=name)["found"] if "\\" in name else name in source or name.removeprefix("Configuration/") in source, (title, name)
    other = 27 - site.major
    assert all(str(other) in each for each in column(server.call("task_guide", task="Extbase plugin", version=f"{other}.4")["steps"], "versions"))
    assert not server.call("task_guide", task="Extbase plugin", version="12")["found"]


def test_the_procedures_lead_to_what_they_promise(site):
    """Content element, plugin, route enhancer, module, set, listener and label, each done as its guide says."""
    flexform = "'FILE:EXT:site_package/Configuration/FlexForms/Teaser.xml'"
    overrides = "[]" if site.major == 13 else f"['columnsOverrides' => ['pi_flexform' => ['config' => ['ds' => {flexform}]]]]"
    site.write(f"{PACKAGE}/Configuration/TCA/Overrides/zz.php", f"""<?php
        {UTILITY}::addTCAcolumns('tt_content', ['my_motto' => ['label' => 'Motto', 'config' => ['type' => 'input']]]);
        {UTILITY}::addRecordType(['label' => 'Mine', 'value' => 'my_type', 'icon' => 'content-text', 'group' => 'default'], 'my_motto, pi_flexform', {overrides});
        {f"{UTILITY}::addPiFlexFormValue('*', {flexform}, 'my_type');" if site.major == 13 else ""}
        {EXTBASE}::registerPlugin('SitePackage', 'Mine', 'Mine');""")
    kind = f", [], {EXTBASE}::PLUGIN_TYPE_CONTENT_ELEMENT" if site.major == 13 else ""
    site.append(f"{PACKAGE}/ext_localconf.php", f"{EXTBASE}::configurePlugin('SitePackage', 'Mine', [Acme\\SitePackage\\MyController::class => 'list,show']{kind});")
    site.add_class("MyController", """class MyController extends \\TYPO3\\CMS\\Extbase\\Mvc\\Controller\\ActionController {
        public function listAction(): \\Psr\\Http\\Message\\ResponseInterface { return $this->htmlResponse(); }
        public function showAction(int $item): \\Psr\\Http\\Message\\ResponseInterface { return $this->htmlResponse("<u>Item $item</u>"); } }""")
    site.add_class("MyModule", """#[\\TYPO3\\CMS\\Backend\\Attribute\\AsController] class MyModule {
        public function __construct(private \\TYPO3\\CMS\\Backend\\Template\\ModuleTemplateFactory $views) {}
        public function main($request) { return $this->views->create($request)->renderResponse('MyModule'); } }""")
    site.add_class("MyListener", """#[AsEventListener(identifier: 'mine')] class MyListener {
        public function __invoke(\\TYPO3\\CMS\\Core\\Page\\Event\\BeforeJavaScriptsRenderingEvent $event): void { $event->getAssetCollector()->addInlineJavaScript('mine', 'heard()'); } }""")
    label = f"{LABELS}:tone" if site.major == 13 else "site_package.messages:tone"
    for path, text in {
        "Configuration/Backend/Modules.php": f"""<?php return ['mine' => ['parent' => '{"web" if site.major == 13 else "content"}', 'access' => 'user', 'iconIdentifier' => 'actions-star',
            'labels' => ['title' => 'Mine'], 'routes' => ['_default' => ['target' => Acme\\SitePackage\\MyModule::class . '::main']]]];""",
        "Resources/Private/Templates/MyModule.html": '<f:layout name="Module"/><f:section name="Content">Inside my module</f:section>',
        "Resources/Private/Templates/My/List.html": '<u><f:uri.action action="show" arguments="{item: 3}"/></u>',
        "Resources/Private/Mine/Templates/MyType.html": f'<q>{{data.my_motto}} <f:translate key="{label}"/></q>',
        "Configuration/Sets/Mine/config.yaml": "name: acme/mine\nlabel: Mine\ndependencies: [typo3/fluid-styled-content, acme/main]\n",
        "Configuration/Sets/Mine/settings.definitions.yaml": "settings:\n  my.footer: {label: Footer, type: string, default: None}\n",
        "Configuration/Sets/Mine/setup.typoscript": "page.30.value = {$my.footer}\ntt_content.my_type =< lib.contentElement\ntt_content.my_type.templateName = MyType\n"
            "lib.contentElement.templateRootPaths.200 = EXT:site_package/Resources/Private/Mine/Templates/\n",
    }.items():
        site.write(f"{PACKAGE}/{path}", text)
    config = "config/sites/main/config.yaml"
    site.replace(config, "- acme/main", "- acme/mine")
    site.replace(config, "base: /de/\n    locale: C.UTF-8", "base: /de/\n    locale: de_DE.UTF-8")
    site.append("config/sites/main/settings.yaml", "my.footer: Set by the site\n")
    site.append(config, """  Mine:\n    type: Extbase\n    extension: SitePackage\n    plugin: Mine\n    limitToPages: [1]
    routes: [{routePath: '/item/{item}', _controller: 'My::show', _arguments: {item: item}}]\n    aspects:\n      item: {type: StaticRangeMapper, start: '1', end: '9'}\n""")
    site.keep(site.database)
    site.forget_caches()
    site.typo3("extension:setup")
    site.insert("tt_content", pid=1, CType="my_type", my_motto="Onward")
    site.insert("tt_content", pid=1, CType="sitepackage_mine")
    add_admin(site)

    server = site.serve()
    assert records(server.call("project_check")["findings"]) == []
    assert "settings.columns" in server.call("content_elements", type="my_type")["flexForm"]["fields"]
    assert {"my_motto", "hidden"} <= set(column(server.call("form_describe", table="tt_content", pageId=1, type="my_type")["fields"], "field"))
    with site.web_server() as fetch:
        page = fetch("/")[1]
        assert all(text in page for text in ["<q>Onward Tone</q>", "<u>/item/3</u>", "Set by the site", "heard()"]), page
        assert "<u>Item 3</u>" in fetch("/item/3")[1] and "Onward Tonfall" in fetch("/de/")[1]
        assert "Inside my module" in Backend(fetch.origin, "boss").open("/typo3/module/mine")
