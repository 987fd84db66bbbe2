"""Ordinary calls show no secret, wherever it is stored."""

import pytest

from harness.site import PACKAGE

pytestmark = pytest.mark.shared_server


def test_secrets_inside_cells(site, server):
    site.sql("UPDATE tt_content SET pi_flexform = ? WHERE uid = 1", '<T3FlexForms><field index="settings.apiKey">\n<value index="vDEF">leak-one</value></field>')
    site.insert("sys_template", pid=1, constants="acme {\n  deeplKey = leak-two\n  extensionKey = shown-one\n}")
    site.insert("sys_registry", entry_namespace="acme", entry_key="accessToken", entry_value=b's:10:"leak-three";')
    site.insert("sys_registry", entry_namespace="acme", entry_key="account", entry_value=b'a:2:{s:4:"user";s:9:"shown-two";s:8:"password";s:9:"leak-four";}')
    tables = ["tt_content WHERE uid = 1", "sys_template", "sys_registry WHERE entry_namespace = 'acme'"]
    shown = "".join(server.result("database_query", query=f"SELECT * FROM {table}", full=True)["text"] for table in tables)
    assert "leak" not in shown and shown.count("MASKED") == 4 and "shown-one" in shown and "shown-two" in shown


def test_secrets_in_configuration_logs_and_errors(site, server):
    site.configure({
        "EXTENSIONS/acme": {"deeplKey": "leak-a", "passwordSmtp": "leak-b", "tokenForApi": "leak-c", "slackWebhookUrl": "https://chat.example.com/leak-d",
                            "maps": "https://maps.example.com/?key=leak-e", "proxy": "http://me:leak/f@proxy:8080", "passwordPolicy": "shown-one"},
    })
    site.log.write_text("Mon, 05 Jan 2026 10:00:00 +0000 [ERROR] request=\"5f2a\" component=\"Acme\": shown-two Authorization: Bearer leak-g ['password' => 'leak-h']\n")
    shown = server.result("get_config", path="EXTENSIONS/acme")["text"] + server.result("read_log_entries")["text"]
    site.append(f"{PACKAGE}/ext_localconf.php", "$a = ['password' 'leak-i'];\n")
    shown += server.result("project_check")["text"] + server.error("tca_schema") + server.result("last_error")["text"]
    assert "leak" not in shown and "shown-one" in shown and "shown-two" in shown and "syntax error" in shown
