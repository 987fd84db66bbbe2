"""What several rules say together, and advice that is tested by following it."""

import re

import pytest

from harness.client import records

PACKAGE = "packages/site_package"


@pytest.mark.shared_server
def test_an_absent_extension_is_one_line_across_all_rules(site):
    site.write(f"{PACKAGE}/Resources/Private/Php/shop.php", """<?php
new Vendor\\WebShop\\Cart('EXT:web_shop/cart.svg');
new Vendor\\WebShop\\Price('LLL:EXT:web_shop/Resources/Private/Language/locallang.xlf:price');
new Vendor\\Calendar\\Month();
""")
    site.write(f"{PACKAGE}/Resources/Private/Templates/Shop.html", "{namespace shop=Vendor\\WebShop\\ViewHelpers}<shop:cart/>")
    site.append(f"{PACKAGE}/Configuration/Sets/Main/setup.typoscript", "@import 'EXT:web_shop/Configuration/setup.typoscript'\n")
    site.append(f"{PACKAGE}/Configuration/Sets/Main/page.tsconfig", "TCEFORM.tx_webshop_product.price.disabled = 1\n")
    shop, calendar = records(site.serve().call("project_check")["findings"])
    assert shop["level"] == calendar["level"] == "warning"
    assert "first of 5 places" in shop["message"] and calendar["message"] == "There is no class Vendor\\Calendar\\Month."


def test_the_advice_for_a_new_content_block_works_with_warm_caches(real_site):
    file = "packages/blocks_package/ContentBlocks/ContentElements/faq/config.yaml"
    real_site.typo3("cache:warmup", "--group=system")
    real_site.write(file, """name: acme/faq
fields:
  - identifier: questions
    type: Collection
    fields:
      - identifier: answer
        type: Text
""")
    server = real_site.serve()
    found = records(server.call("project_check", checks=["database"])["findings"])
    assert {(each["code"], each["file"], each["line"]) for each in found} == {("database-table", file, 3), ("database-column", file, 3)}
    for command in re.findall(r"vendor/bin/typo3 ([\w:]+)", found[0]["fix"]):
        real_site.typo3(command)
    assert records(server.call("project_check", checks=["database"])["findings"]) == []


def test_a_misspelt_key_of_a_content_block_and_a_removed_class_are_one_finding_each(real_site):
    real_site.write("packages/blocks_package/ContentBlocks/ContentElements/note/config.yaml", """name: acme/note
fields:
  - identifier: remark
    type: Text
    requierd: true
""")
    real_site.write(f"{PACKAGE}/Resources/Private/Php/old.php", "<?php\nnew TYPO3\\CMS\\Core\\Database\\DatabaseConnection();\n")
    answer = real_site.serve().call("project_check", checks=["yaml-key", "api-removed", "class-missing"])
    removed, key = records(answer["findings"])
    assert (removed["code"], removed["line"]) == ("api-removed", 2)
    assert (key["code"], key["line"]) == ("yaml-key", 5) and "Did you mean required?" in key["fix"]
