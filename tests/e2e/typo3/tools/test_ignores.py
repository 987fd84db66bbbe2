"""A finding is silenced where it stands, in the syntax of its file, or in devmcp.yaml."""

import pytest

from harness.fixtures import place_of
from harness.site import PACKAGE, SET

pytestmark = pytest.mark.shared_server

# Each ! becomes a path that does not exist. Only the one on the line with "loud" is to be reported.
SOURCES = {
    "Resources/Private/Php/quiet.php": "<?php\n// devmcp-ignore file-missing -- built later\n\n// Another comment\n$a = '!';\n$b = '!'; # devmcp-ignore file-missing\n"
                                       "$loud = '!';\n/**\n * @devmcp-ignore-next-line file-missing, because it is built\n */\n$c = '!';\n",
    "Configuration/quiet.typoscript": "# devmcp-ignore file-missing\na = !\nloud = !\n/* DEVMCP-IGNORE File-Missing */\nb (\n  text\n  !\n)\n",
    "Configuration/quiet.yaml": "# devmcp-ignore file-missing\na: '!'\nb: '!' # devmcp-ignore file-missing\nloud: '!'\n",
    "Configuration/quiet.xml": "<a>\n<!-- devmcp-ignore file-missing -->\n<b>!</b>\n<loud>!</loud>\n</a>\n",
    "Resources/Private/Templates/Quiet.html": '<f:comment>devmcp-ignore file-missing</f:comment>\n<f:image alt=""\n  src="!"/>\n<f:image alt="loud" src="!"/>\n'
                                              '<!-- devmcp-ignore file-missing -->\n<f:image src="!"/>\n',
}


def found(server, **arguments):
    return sorted((each["code"], place_of(each)) for each in server.all_records("project_check", "findings", **arguments))


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_a_comment_silences_one_line_in_every_language(site, ending):
    for name, text in SOURCES.items():
        parts = text.replace("\n", ending).split("!--")
        numbered = iter(range(99))
        site.write(f"{PACKAGE}/{name}", "!--".join("".join(f"EXT:site_package/none{next(numbered)}.png" if letter == "!" else letter for letter in part) for part in parts))
    assert found(site.serve(), checks=["files", "ignores"]) == sorted(("file-missing", site.line_of(f"{PACKAGE}/{name}", "loud")) for name in SOURCES)


def test_findings_of_compiled_typoscript_and_of_records_can_be_silenced(site, server):
    site.append(f"{SET}/setup.typoscript", "# devmcp-ignore typoscript-object\nlib.quiet = TXT\n")
    site.sql("UPDATE pages SET TSconfig = ? WHERE uid = 3", "# devmcp-ignore typoscript-syntax\nno statement\n# devmcp-ignore typoscript-syntax\na = 1")
    assert found(server, checks=["typoscript", "ignore-unused"]) == [("ignore-unused", "pages:3:TSconfig:3")]
    assert found(server, checks=["typoscript-object"]) == []


def test_the_projects_file_counts_at_once_and_while_typo3_is_down(site, server):
    broken = f"{PACKAGE}/Resources/Private/Php/broken.php"
    site.write(broken, "<?php echo 1 +;\n")
    assert found(server, checks=["php"]) == [("php-syntax", f"{broken}:1")]
    site.write("devmcp.yaml", f"version: 1\nignore:\n  - {{code: php-syntax, path: {PACKAGE}/Resources}}\n  - code: icon-missing\n")
    assert found(server, checks=["php", "ignores"]) == [("ignore-unused", "devmcp.yaml:4")]
    assert found(server, paths=[broken, "devmcp.yaml"]) == []
    site.append(f"{PACKAGE}/ext_localconf.php", "// devmcp-ignore boot\noops();\n")
    assert ("boot", site.line_of(f"{PACKAGE}/ext_localconf.php", "oops")) in found(server)
    assert not {"devmcp.yaml:4", f"{broken}:1"} & {place for _, place in found(server)}
