"""What the lookups say of icons, labels, tasks and changes where the plain answer would mislead."""

from harness.client import column, records
from harness.site import PACKAGE


def test_an_icon_that_throws_when_it_is_drawn_is_not_valid(site):
    path = f"{PACKAGE}/Configuration/Icons.php"
    site.write(path, "<?php return [\n'acme-bare' => ['provider' => TYPO3\\CMS\\Core\\Imaging\\IconProvider\\SvgIconProvider::class]];")
    site.forget_caches()
    assert site.ask_typo3("""try { return $container->get(TYPO3\\CMS\\Core\\Imaging\\IconFactory::class)->getIcon('acme-bare')->render(); }
        catch (InvalidArgumentException $error) { return $error->getCode(); }""") == 1460976566
    answer = site.serve().call("icon_lookup", identifiers=["acme-bare", "actions-open"])
    bare, sound = records(answer["matches"])
    assert not answer["found"] and "no source" in bare["fault"] and bare["at"] == f"{path}:2" and not sound["fault"]
