"""Runs the fixture that lies beside each rule. A missing finding fails, and so does an extra one."""

import os

import pytest

from harness.batches import batches_of, failures
from harness.fixtures import read_fixtures
from harness.runtime import FFI, MAJORS

FIXTURES = read_fixtures()


def runs_on(major):
    cases = {f"{code}-{number}": (code, case) for code, cases in FIXTURES.items() for number, case in enumerate(cases, 1) if case["major"] in [None, major]}
    if os.environ.get("DEV_MCP_TEST_BATCHES") == "1" or major != MAJORS[-1]:
        return [pytest.param(major, batch, id=f"v{major}-batch{number}") for number, batch in enumerate(batches_of(cases.values()), 1)]
    return [pytest.param(major, [case], id=f"v{major}-{name}") for name, case in cases.items()]


@pytest.fixture
def runtime():
    return FFI


@pytest.mark.parametrize("code", FIXTURES)
def test_a_fixture_has_wrong_and_right_cases(code):
    assert {case["isWrong"] for case in FIXTURES[code]} == {True, False}, "Each rule needs a fixture with both. See CONTRIBUTING.md."
    for case in FIXTURES[code]:
        assert any(step["marks"] for step in case["steps"]) == case["isWrong"], case["title"]


@pytest.mark.shared_server
@pytest.mark.parametrize(("major", "cases"), [run for major in MAJORS for run in runs_on(major)])
def test_case(site, cases):
    if failed := failures(site, cases):
        pytest.fail("\n\n".join(failed), pytrace=False)
