import os
import shutil

import pytest

from harness.runtime import FFI
from harness.site import Site

DDEV = """#!/bin/sh
# A stand-in that does what ddev does to a command: it runs it in the project's root, through a shell unless told otherwise.
while [ ! -d .ddev ]; do [ "$PWD" != / ] || exit 1; cd ..; done
echo "$1" >>.ddev/calls
[ "$1" != describe ] || exec echo '{"level":"info","raw":{"status":"'"$(cat .ddev/status)"'"}}'
shift
export IS_DDEV_PROJECT=true
[ "$1" = --raw ] || exec sh -c "$*"
shift 2
exec "$@"
"""


@pytest.fixture
def runtime():
    return FFI


@pytest.fixture
def ddev(tmp_path):
    """Makes a folder a DDEV project, and returns a PATH that has `ddev`."""
    def create(root):
        (root / ".ddev").mkdir()
        (root / ".ddev/config.yaml").write_text("name: acme\n")
        (root / ".ddev/status").write_text("running")
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin/ddev").write_text(DDEV)
        (tmp_path / "bin/ddev").chmod(0o755)
        return f"{tmp_path}/bin:{os.environ['PATH']}"

    return create


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A site below its repository's root."""
    root = tmp_path_factory.mktemp("repository")
    yield Site.copy_of("fixture", int(os.environ.get("DEV_MCP_TEST_MAJORS", "14").split()[-1]), root / "app", probes=False)
    shutil.rmtree(root)


@pytest.fixture
def project(repository):
    before = {*repository.root.iterdir(), *repository.root.parent.iterdir()}
    yield repository
    repository.reset()
    for added in {*repository.root.iterdir(), *repository.root.parent.iterdir()} - before:
        shutil.rmtree(added) if added.is_dir() and not added.is_symlink() else added.unlink()
