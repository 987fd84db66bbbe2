import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from harness.runtime import FFI
from harness.site import Site

STAND_IN = Path(__file__).with_name("ddev_stand_in.py")


@pytest.fixture
def runtime():
    return FFI


@pytest.fixture
def ddev(tmp_path):
    """Makes a folder a DDEV project, and returns a PATH that has `ddev`."""
    def create(root, **config):
        (root / ".ddev").mkdir()
        (root / ".ddev/config.yaml").write_text(json.dumps({"name": "acme", **config}))
        (root / ".ddev/.ddev-docker-compose-full.yaml").write_text(f"services:\n    web:\n        labels:\n            com.ddev.approot: {root}\n")
        (root / ".ddev/status").write_text("running")
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin/ddev").write_text(f"#!{sys.executable}\n{STAND_IN.read_text()}")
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
