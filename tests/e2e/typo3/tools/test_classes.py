"""class_describe on what Composer and real code may hold."""

from harness.site import PACKAGE


def test_odd_names_in_the_class_map_and_secrets_in_the_source(site):
    folder = f"{PACKAGE}/Resources/Private/Php"
    site.write(f"{folder}/Vault.php", """<?php class Vault { const API_SECRET = 'hunter2'; function open() { oops "hunter2"; } }""")
    # An optimised autoloader lists a class of symfony/cache whose name is one byte that is not UTF-8.
    entries = f'"\\xA9" => __FILE__, "Vault" => $baseDir . "/{folder}/Vault.php",'
    classmap = "vendor/composer/autoload_classmap.php"
    site.write(classmap, (site.root / classmap).read_bytes().replace(b"return array(", b"return array(" + entries.encode()))
    server = site.serve()
    for name in ["X", "Acme\\A"]:
        assert server.call("class_describe", name=name)["message"] == f"No class {name} is installed."
    assert server.call("class_describe", name="Vault::API_SECRET")["signature"] == "const API_SECRET = '***MASKED***'"
    findings = server.call("project_check", checks=["php-syntax"])
    assert findings["errors"] == 1 and "hunter2" not in str([findings, server.call("class_describe", name="Vault")])
