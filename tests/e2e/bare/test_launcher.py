"""The `devmcp` command and the loading of the library."""

import json
import re
import shutil
import subprocess

from harness.runtime import CHECKOUT, EXTENSION, FFI, LAUNCHER


def devmcp(runtime, folder, *words, launcher=LAUNCHER, php_options=(), **variables):
    command = [runtime.php, *php_options, launcher, *words]
    return subprocess.run(command, cwd=folder, env=runtime.environment(**variables), stdin=subprocess.DEVNULL, text=True, capture_output=True, timeout=60)


def copy_of_package(folder):
    for part in ["php", "Classes"]:
        shutil.copytree(CHECKOUT / part, folder / "package" / part)
    return folder / "package/php/bin/devmcp"


def test_call_and_tools_serve_people_and_scripts(runtime, tmp_path):
    text = devmcp(runtime, tmp_path, "call", "last_error")
    assert (text.returncode, "found: false" in text.stdout) == (0, True)
    assert json.loads(devmcp(runtime, tmp_path, "call", "read_log_entries", '{"n": 1}', "--json").stdout)["entries"] == []
    failed = devmcp(runtime, tmp_path, "call", "tca_schema")
    assert (failed.returncode, "not installed" in failed.stdout) == (1, True)
    assert "not installed" in json.loads(devmcp(runtime, tmp_path, "call", "tca_schema", "--json").stdout)["error"]
    assert "tca_schema(table, type, field" in devmcp(runtime, tmp_path, "tools").stdout
    assert "tca_schema" in [tool["name"] for tool in json.loads(devmcp(runtime, tmp_path, "tools", "--json").stdout)["tools"]]


def test_a_wrong_command_line_says_what_is_wrong(tmp_path):
    for words, variables, message in [
        (["call", "last_error", "{full"], {}, "one JSON object"),
        (["call", "last_error", "[1]"], {}, "one JSON object"),
        (["call"], {}, "Name the tool"),
        (["srve"], {}, 'no command "srve"'),
        (["serve", "--htp"], {}, "no option --htp"),
        (["serve", "--project=/nowhere"], {}, "does not exist"),
        (["serve"], {"DEV_MCP_TIMEOUT": "soon"}, "DEV_MCP_TIMEOUT must be a whole number"),
        (["serve"], {"DEV_MCP_MEMORY_LIMIT": "lots"}, "DEV_MCP_MEMORY_LIMIT must be a size"),
    ]:
        done = devmcp(FFI, tmp_path, *words, **variables)
        assert (done.returncode, done.stdout, message in done.stderr) == (2, "", True), done.stderr


def test_without_a_library_the_message_says_what_to_run(tmp_path):
    done = devmcp(FFI, tmp_path, "serve", launcher=copy_of_package(tmp_path), DEV_MCP_LIBRARY=None)
    assert (done.returncode, done.stdout) == (2, "")
    assert "not built yet" in done.stderr and "devmcp build`" in done.stderr


def test_an_extension_that_does_not_load_gives_way_to_ffi(tmp_path):
    launcher = copy_of_package(tmp_path)
    folder = tmp_path / "package/Resources/Private/Native"
    folder.mkdir(parents=True)
    (folder / EXTENSION.library.name).write_bytes(b"not a library")
    alone = devmcp(FFI, tmp_path, "tools", launcher=launcher, DEV_MCP_LIBRARY=None)
    assert (alone.returncode, alone.stdout, "did not load the extension" in alone.stderr) == (2, "", True)
    shutil.copy(FFI.library, folder)
    assert devmcp(FFI, tmp_path, "tools", "--json", launcher=launcher, DEV_MCP_LIBRARY=None).stdout.startswith('{"tools"')


def test_a_library_of_another_version_is_never_used(runtime, tmp_path):
    launcher = copy_of_package(tmp_path)
    package = tmp_path / "package/php/src/Package.php"
    package.write_text(re.sub(r"VERSION = '.*'", "VERSION = '99.0.0'", package.read_text()))
    done = devmcp(runtime, tmp_path, "tools", launcher=launcher)
    assert (done.returncode, "but the package is 99.0.0" in done.stderr) == (2, True)


def test_no_php_ini_needs_an_edit(runtime, tmp_path):
    for options in [["-n"], ["-d", "ffi.enable=0"]]:
        done = devmcp(runtime, tmp_path, "call", "last_error", php_options=options)
        assert done.returncode == 0, done.stderr


def test_one_version_stands_everywhere(tmp_path):
    version = devmcp(FFI, tmp_path, "--version").stdout.split()[1]
    assert json.loads((CHECKOUT / "composer.json").read_text())["extra"]["typo3/cms"]["version"] == version
    assert f"'version' => '{version}'" in (CHECKOUT / "ext_emconf.php").read_text()
    assert f'\nversion = "{version}"' in (CHECKOUT / "Cargo.toml").read_text()


def test_invariant_7_the_core_knows_nothing_of_the_zend_api():
    def dependencies(package):
        return subprocess.check_output(["cargo", "tree", "--locked", "--edges", "all", "-p", package], cwd=CHECKOUT, text=True)

    assert "ext-php-rs" in dependencies("devmcp-ext") and "ext-php-rs" not in dependencies("devmcp")
    needed = subprocess.check_output(["nm", "-D", "--undefined-only", FFI.library], text=True)
    assert "zend" not in needed and "zend" in subprocess.check_output(["nm", "-D", "--undefined-only", EXTENSION.library], text=True)


def test_composer_and_the_ter_are_told_the_same_requirements():
    code = '$_EXTKEY = 0; require $argv[1]; echo json_encode($EM_CONF[0]["constraints"]["depends"]);'
    depends = json.loads(subprocess.check_output([FFI.php, "-r", code, CHECKOUT / "ext_emconf.php"]))
    required = json.loads((CHECKOUT / "composer.json").read_text())["require"]
    lowest = {name: re.search(r"[\d.]+", constraint)[0] for name, constraint in required.items()}
    keys = {name: name.removeprefix("typo3/cms-").replace("core", "typo3") for name in required}
    assert {keys[name]: version for name, version in lowest.items()} == {key: span.split("-")[0].removesuffix(".0") for key, span in depends.items()}
