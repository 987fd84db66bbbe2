"""What the fixtures of the Fluid rules cannot show."""

from harness.client import records
from harness.site import PACKAGE

PRIVATE = f"{PACKAGE}/Resources/Private"


def findings(server):
    return [(each["code"], each["file"], each["line"]) for each in records(server.call("project_check", checks=["fluid"])["findings"])]


def test_a_call_of_a_component_is_judged_again_when_the_component_changes(site):
    site.add_class("Components", """final class Components extends \\TYPO3Fluid\\Fluid\\Core\\Component\\AbstractComponentCollection {
        public function getTemplatePaths(): \\TYPO3Fluid\\Fluid\\View\\TemplatePaths {
            $paths = new \\TYPO3Fluid\\Fluid\\View\\TemplatePaths();
            $paths->setTemplateRootPaths([dirname(__DIR__) . '/Resources/Private/Components/']);
            return $paths;
        } }""")
    component, caller = f"{PRIVATE}/Components/Badge/Badge.html", f"{PRIVATE}/Templates/WithBadge.html"
    site.write(component, '<f:argument name="label" type="string"/>{label}')
    site.write(caller, '{namespace my=Acme\\SitePackage\\Components}\n<my:badge label="New"/>')
    server = site.serve()
    assert findings(server) == []
    site.replace(component, "label", "title")
    assert findings(server) == [("fluid-syntax", caller, 2)]
