"""A tool's logic does not depend on the binding, so here each major runs on one runtime."""

import pytest

from harness.runtime import RUNTIMES


@pytest.fixture
def runtime(major):
    return RUNTIMES[0 if major == 13 else -1]


@pytest.fixture
def real_site(copies, major, runtime, shares_server):
    """The site with news, bootstrap-package, container and content-blocks."""
    site = copies("extensions", major)
    site.begin(runtime, shares_server)
    yield site
    site.reset()
