"""Runs the fixture that lies beside each rule. A missing finding fails, and so does an extra one."""

import pytest

from harness.fixtures import apply_case, differences, read_fixtures
from harness.runtime import FFI, MAJORS

FIXTURES = read_fixtures()
CASES = [
    pytest.param(major, code, case, id=f"v{major}-{code}-{number}")
    for major in MAJORS
    for code, cases in FIXTURES.items()
    for number, case in enumerate(cases, 1)
    if case["major"] in [None, major]
]


@pytest.fixture
def runtime():
    return FFI


@pytest.mark.parametrize("code", FIXTURES)
def test_a_fixture_has_wrong_and_right_cases(code):
    assert {case["isWrong"] for case in FIXTURES[code]} == {True, False}, "Each rule needs a fixture with both. See CONTRIBUTING.md."
    for case in FIXTURES[code]:
        assert any(step["marks"] for step in case["steps"]) == case["isWrong"], case["title"]


@pytest.mark.shared_server
@pytest.mark.parametrize(("major", "code", "case"), CASES)
def test_case(site, code, case):
    expected = apply_case(site, case)
    problems = differences(site.serve(), code, expected)
    if problems:
        pytest.fail("\n".join([case["title"], *problems]), pytrace=False)
