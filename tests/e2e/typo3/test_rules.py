"""Runs the fixture that lies beside each rule. A missing finding fails, and so does an extra one."""

import pytest

from harness.fixtures import apply_case, differences, read_fixtures
from harness.runtime import MAJORS

FIXTURES = read_fixtures()
CASES = [
    pytest.param(major, code, case, id=f"v{major}-{code}-{number}")
    for major in MAJORS
    for code, cases in FIXTURES.items()
    for number, case in enumerate(cases, 1)
    if case["major"] in [None, major]
]


@pytest.fixture(scope="session")
def servers(copies):
    """One server for each major follows all the edits, as it would a developer's."""
    started = {}

    def get(major):
        if major not in started:
            site = copies("fixture", major, "rules")
            started[major] = site, site.serve()
            # It outlives each reset of the site.
            site.clients.clear()
        return started[major]

    yield get
    for _, server in started.values():
        server.close()


@pytest.mark.parametrize("code", FIXTURES)
def test_a_fixture_has_wrong_and_right_cases(code):
    assert {case["isWrong"] for case in FIXTURES[code]} == {True, False}, "Each rule needs a fixture with both. See CONTRIBUTING.md."
    for case in FIXTURES[code]:
        assert any(step["marks"] for step in case["steps"]) == case["isWrong"], case["title"]


@pytest.mark.parametrize(("version", "code", "case"), CASES)
def test_case(servers, version, code, case):
    site, server = servers(version)
    try:
        problems = differences(server, code, apply_case(site, case))
    finally:
        site.reset()
    if problems:
        pytest.fail("\n".join([case["title"], *problems]), pytrace=False)
