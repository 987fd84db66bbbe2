"""What the tests of the installer share."""

from harness.official import command_of

START, END = "<!-- typo3-dev-mcp:guidelines:start -->", "<!-- typo3-dev-mcp:guidelines:end -->"


def install(site, *options, status=0, **variables):
    done = site.run("vendor/bin/typo3", "devmcp:install", *options, **variables)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def doctor(site, *options, status, **variables):
    done = site.run("vendor/bin/devmcp", "doctor", *options, **variables)
    assert done.returncode == status, done.stdout + done.stderr
    assert done.stdout.count("FAIL") + done.stdout.count("warn ") == done.stdout.count("Fix: ")
    return done.stdout


def own_words(entry):
    """Without the script that leads from a subfolder to the project."""
    command = command_of(entry)
    return command[4:] if command[0] == "/bin/sh" else command


def written(root):
    tops = [path for path in root.iterdir() if path.name not in ["vendor", "var", "public", "packages", "config"]]
    return {str(file.relative_to(root)): file.read_bytes() for top in tops for file in [top, *top.rglob("*")] if file.is_file()}
